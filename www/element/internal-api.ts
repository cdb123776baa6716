// What the lesson's own scripts may ask of a figure. It is no part of the public interface.

import type { Words } from "./language";
import type { PointAttentionElement, SettingChanges } from "./types";

export const INTERNAL_API = Symbol.for("point-attention.internal");
/** Fired on the element after any change of its settings or its file, by anyone. */
export const UPDATE = "point-attention:update";

export interface MenuItem {
  name: string;
  words: Words;
  /** The figure has what it needs. */
  available: boolean;
}

export interface Authoring {
  /** The settings that differ from their defaults, and the query. */
  changed: [name: string, text: string][];
  /** The settings that differ from the markup. */
  resumed: [name: string, text: string][];
  /** The settings that mean nothing without the file on show. */
  ofFile: string[];
  panels: MenuItem[];
  controls: MenuItem[];
  /** The file on show is the one that was written inside the element. */
  inline: boolean;
  /** In English, what the points are a sample of. */
  sample: string | null;
  /** The queries are not the keys. */
  cross: boolean;
  ownArrays: boolean;
  /** False for the mean of a layer's heads. */
  isOneHead: boolean;
  /** The head has few enough numbers for a NumPy snippet. */
  fitsSnippet: boolean;
  /** Own arrays hold more than the head on show. */
  hasOtherHeads: boolean;
  /** Which data, item and head are on show. */
  heading: Words;
}

/** In the original order. Under fixed rules the only matrices are `heads`: W_Q and W_K. */
export type ExportData = Record<
  "q" | "k" | "v" | "weights" | "mask" | "bias",
  number[][] | null
> & {
  scale: number | null;
  /** The point in each slot, and the two that are picked, all counted from 0. */
  listed: number[];
  query: number;
  other: number;
  /** The queries and the keys that the steps list. */
  tabulated: [number[], number[]];
  /** In list order: each word's row of the embedding, and the position that the model is told. */
  words: number[];
  positions: number[];
  heads: [wq: number[][], wk: number[][]][];
};

export interface InternalApi {
  authoring(): Authoring;
  /** As `set`, for a change that the reader made and may undo. */
  choose(changes: SettingChanges): Promise<unknown>;
  /** Call it before giving the attribute `sentence` this translation. */
  translate(sentence: string): void;
  exportData(): ExportData;
  /** Own arrays as an NPZ that names its source, if they are on show. */
  arraysToShare(isHeadOnly: boolean): Promise<Uint8Array | undefined>;
  /** The lines that follow `toCSV` in a saved figure. */
  csvComments(): string;
  svg(isHeadOnly: boolean): string;
  /** What `svg` shows, at twice its size. */
  canvas(isHeadOnly: boolean): HTMLCanvasElement | undefined;
  /** Draws at once, wherever the figure is. */
  drawn(): Promise<unknown>;
}

export const internalApi = (figure: PointAttentionElement): InternalApi =>
  Reflect.get(figure, INTERNAL_API).call(figure);
