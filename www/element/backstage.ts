// What the lesson's own scripts may ask of a figure. It is no part of the public interface.

import type { PointAttentionElement } from "./types";

export const BACKSTAGE = Symbol.for("point-attention.backstage");
/** Fired on the element after any change of its settings or its file, by anyone. */
export const UPDATE = "point-attention:update";

export interface Authoring {
  /** The settings that differ from their defaults, and the query. */
  changed: [name: string, text: string][];
  panels: { name: string; words: [english: string, chinese: string]; drawable: boolean }[];
  /** The file on show is the one that was written inside the element. */
  inline: boolean;
  /** In English, what the points are a sample of. */
  sample: string | null;
  /** The queries are not the keys. */
  cross: boolean;
  /** The second point's identity. */
  other: number;
}

/** In the original order. Under fixed rules there are only `heads`: W_Q and W_K, in turns. */
export type Ingredients = Record<"q" | "k" | "v" | "weights" | "mask", number[][] | null> & {
  heads: number[][][];
};

export interface Backstage {
  authoring(): Authoring;
  ingredients(): Ingredients;
  /** The lines that follow `toCSV` in a saved figure. */
  remarks(): string;
  /** Draws at once, wherever the figure is. */
  drawn(): Promise<unknown>;
}

export const backstage = (figure: PointAttentionElement): Backstage =>
  Reflect.get(figure, BACKSTAGE).call(figure);
