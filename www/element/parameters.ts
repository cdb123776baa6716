// A figure's settings as URL parameters. Published links depend on this format.

import { internalApi } from "./internal-api";
import type { PointAttentionElement } from "./types";

export type Parameters = Record<string, string>;

/** The settings that differ from the defaults, with `src` made absolute. */
export function changedSettings(figure: PointAttentionElement): Parameters {
  const parameters = Object.fromEntries(internalApi(figure).authoring().changed);
  if (parameters.scene === "file") delete parameters.scene;
  if (parameters.src) parameters.src = new URL(parameters.src, document.baseURI).href;
  return parameters;
}

export function toQuery(parameters: Parameters): string {
  return new URLSearchParams(parameters).toString().replaceAll("%2C", ",");
}
