// A figure's settings as URL parameters. Published links depend on this format.

import { internalApi } from "./internal-api";
import type { PointAttentionElement } from "./types";

export type UrlParameters = Record<string, string>;

/** With a label after it, names a try button's steps. */
export const TRY = "try.";

/** The settings that differ from the defaults, or from the markup, with `src` made absolute. */
export function changedSettings(
  figure: PointAttentionElement,
  which: "changed" | "resumed" = "changed",
): UrlParameters {
  const parameters = Object.fromEntries(internalApi(figure).authoring()[which]);
  if (parameters.scene === "file") delete parameters.scene;
  if (parameters.src) parameters.src = new URL(parameters.src, document.baseURI).href;
  return parameters;
}

export function toQuery(parameters: UrlParameters): string {
  return new URLSearchParams(parameters).toString().replaceAll("%2C", ",");
}
