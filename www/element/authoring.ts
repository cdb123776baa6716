// What the lesson's own scripts may ask of a figure. It is no part of the public interface.

import type { PointAttentionElement } from "./types";

export const AUTHORING = Symbol.for("point-attention.authoring");

export interface Authoring {
  /** The settings that differ from their defaults, and the query. */
  changed: [name: string, text: string][];
  panels: { name: string; words: [english: string, chinese: string]; drawable: boolean }[];
}

export const authoring = (figure: PointAttentionElement): Authoring =>
  Reflect.get(figure, AUTHORING).call(figure);
