// Exports a figure as a link, an element, a page or a picture.

import { internalApi } from "./internal-api";
import { gzipToBase64, roundCsv, toBase64Url } from "./packing";
import { changedSettings, TRY, toQuery, type UrlParameters } from "./parameters";
import { triesOf } from "./tries";
import type { PointAttentionElement } from "./types";

/** Mail and course sites may cut a link that is longer. */
export const SAFE_LINK_LENGTH = 2000;
/** Beyond this, a link's cloud is rounded. */
const MAX_EXACT_LINK_LENGTH = 8000;
/** Firefox takes no address beyond 2²⁰ characters. */
const MAX_LINK_LENGTH = 1_000_000;
/** The largest file that a figure reads. */
const MAX_FILE_BYTES = 2 ** 26;

export class TooLarge extends Error {
  constructor(
    readonly what: "pointsInLink" | "headInNumpy" | `${"arrays" | "heads"}In${"Link" | "Page"}`,
  ) {
    super(what);
  }
}

export interface ExportSource {
  figure: PointAttentionElement;
  /** The language that the copy keeps, wherever it is opened. */
  lang: string;
  /** The address of any file of a published dist/. */
  site?: string;
  /** Of own arrays, only the head on show goes along. */
  isHeadOnly?: boolean;
}

export function escapeHtml(text: string): string {
  const names: Record<string, string> = {
    "&": "amp",
    "<": "lt",
    ">": "gt",
    '"': "quot",
    "\n": "#10",
    "\r": "#13",
  };
  return text.replace(/[&<>"\n\r]/g, (character) => `&${names[character]};`);
}

interface FigureState {
  parameters: UrlParameters;
  /** A cloud as CSV, or arrays as NPZ. */
  data?: string | Uint8Array;
  tries: [label: string, steps: string][];
}

/** Includes the user's data, unless a copy can fetch it from `src` and need not be self-contained. */
async function stateOf(
  { figure, lang, isHeadOnly = false }: ExportSource,
  selfContained = false,
): Promise<FigureState> {
  const [settings, parameters] = [figure.getSettings(), changedSettings(figure)];
  parameters.lang ??= lang;
  // A blob's address dies with its page.
  const isFetchable = settings.src && !settings.src.startsWith("blob:");
  if (settings.scene !== "file" || (isFetchable && !selfContained && !isHeadOnly))
    return { parameters, tries: triesOf(figure) };
  const { src: _src, ...own } = parameters;
  const npz = await internalApi(figure).arraysToShare(isHeadOnly);
  const leftOut = isHeadOnly ? ["item", "layer", "head"] : [];
  if (npz) return { parameters: own, data: npz, tries: triesOf(figure, leftOut) };
  // The CSV is already upright and sampled. `points` keeps the copy from sampling it again.
  const { up: _up, item: _item, ...rest } = own;
  const points = String(figure.snapshot().ids.length);
  return {
    parameters: { ...rest, points },
    data: figure.toCSV() + internalApi(figure).csvComments(),
    tries: triesOf(figure, ["up", "item"]),
  };
}

/** What there is too much of. Other heads could be left out. */
const excess = ({ figure, isHeadOnly }: ExportSource): "heads" | "arrays" =>
  !isHeadOnly && internalApi(figure).authoring().hasOtherHeads ? "heads" : "arrays";

export async function toLink(source: ExportSource & { site: string }): Promise<string> {
  const { parameters, data, tries } = await stateOf(source);
  for (const [label, steps] of tries) {
    // Buttons may share a label, and a space after it does not show.
    let name = TRY + label;
    while (name in parameters) name += " ";
    parameters[name] = steps;
  }
  if (!data) return new URL(`embed.html?${toQuery(parameters)}`, source.site).href;
  const isCloud = typeof data === "string";
  let packed = await gzipToBase64(data, isCloud ? MAX_EXACT_LINK_LENGTH : MAX_LINK_LENGTH);
  if (isCloud) packed ??= await gzipToBase64(roundCsv(data), MAX_LINK_LENGTH);
  if (!packed) throw new TooLarge(isCloud ? "pointsInLink" : `${excess(source)}InLink`);
  // With `scene`, a link that has lost its whole fragment says that its file is missing.
  const query = toQuery({ ...parameters, scene: "file" });
  return new URL(`embed.html?${query}#data=${toBase64Url(await packed.text())}`, source.site).href;
}

/** On one line, in a `<div>`, so that Markdown leaves it alone. */
export async function elementMarkup(source: ExportSource, selfContained = false): Promise<Blob> {
  const { parameters, data, tries } = await stateOf(source, selfContained);
  const attributes = Object.entries(parameters).map(([name, it]) => ` ${name}="${escapeHtml(it)}"`);
  const packed = data && (await gzipToBase64(data, MAX_FILE_BYTES));
  if (data && !packed) throw new TooLarge(`${excess(source)}InPage`);
  const inside = packed ? ['<script type="text/plain">', packed, "</script>"] : [];
  const buttons = tries.map(
    ([label, steps]) =>
      `<button type="button" slot="tries" data-try="${escapeHtml(steps)}">${escapeHtml(label)}</button>`,
  );
  const tag = source.figure.localName;
  return new Blob([`<div><${tag}`, ...attributes, ">", ...inside, ...buttons, `</${tag}></div>`]);
}

/** The classic script keeps its own source, since a page opened from disk cannot fetch it. */
export const ownScript = (): unknown =>
  Reflect.get(globalThis.PointAttention ?? {}, Symbol.for("point-attention.script"));

/** The element with a script tag. Without a site, the script itself is written into that. */
export async function toElement(source: ExportSource): Promise<string> {
  const script = source.site
    ? `<script src="${escapeHtml(new URL("point-attention.js", source.site).href)}" defer></script>`
    : `<script>(${ownScript()})();</script>`;
  return new Blob([script, "\n", await elementMarkup(source)]).text();
}

/** The source and the head of own arrays, or nothing. */
function headingOf(figure: PointAttentionElement): string {
  const { ownArrays, heading } = internalApi(figure).authoring();
  const isChinese = figure.shadowRoot?.querySelector(".figure")?.matches(":lang(zh)");
  return ownArrays ? heading[isChinese ? 1 : 0] : "";
}

async function toPage(source: ExportSource): Promise<Blob> {
  const start = `<!doctype html>
<html lang="${escapeHtml(source.lang)}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escapeHtml(headingOf(source.figure) || document.title)}</title>
<noscript>This figure needs JavaScript. 這張圖需要 JavaScript。</noscript>
<main>`;
  const end = `</main>
<script>(${ownScript()})();</script>
</html>
`;
  return new Blob([start, await elementMarkup(source, true), end], { type: "text/html" });
}

async function toPng({ figure, isHeadOnly = false }: ExportSource): Promise<Blob> {
  const canvas = internalApi(figure).canvas(isHeadOnly);
  const blob = canvas && (await new Promise<Blob | null>((done) => canvas.toBlob(done)));
  if (!blob) throw new Error("The picture is too large.");
  return blob;
}

export const FILES: Record<string, (source: ExportSource) => Blob | Promise<Blob>> = {
  html: toPage,
  svg: ({ figure, isHeadOnly = false }) =>
    new Blob([internalApi(figure).svg(isHeadOnly)], { type: "image/svg+xml" }),
  png: toPng,
  npz: ({ figure }) => new Blob([figure.weightsToNPZ()?.slice() ?? ""]),
};

/** A download's name. With the item, layer and head in it, a model's files do not overwrite each other. */
export function fileName(figure: PointAttentionElement, extension: string): string {
  const { item, layer, head } = figure.getSettings();
  const { hasOtherHeads } = internalApi(figure).authoring();
  const parts = [item !== 1 && `item-${item}`, hasOtherHeads && `layer-${layer}-head-${head}`];
  return `${["point-attention", ...parts].filter(Boolean).join("-")}.${extension}`;
}
