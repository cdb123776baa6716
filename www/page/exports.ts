// Exports a figure as a link, an element, an iframe, a page or a PNG.

import { internalApi } from "../element/internal-api";
import type { PointAttentionElement } from "../element/types";
import { frameHeights, NARROW_WIDTH } from "./frame-size";
import { changedSettings, type Parameters, toQuery } from "./links";
import { gzipToBase64, roundCsv, toBase64Url } from "./packing";

/** Mail and course sites may cut a link that is longer. */
export const SAFE_LINK_LENGTH = 2000;
/** Beyond this, a link's cloud is rounded. */
const MAX_EXACT_LINK_LENGTH = 8000;
/** Browsers take longer addresses, but editors may not. */
const MAX_LINK_LENGTH = 256_000;
/** The largest file that a figure reads. */
const MAX_FILE_BYTES = 2 ** 26;

/** Exports point to the other files of dist/, which lie beside this script. */
const scriptUrl = (document.currentScript as HTMLScriptElement).src;
export const isPublished = !/^(file:|https?:\/\/(localhost|127\.|\[::1\]))/.test(scriptUrl);

export class TooLarge extends Error {
  constructor(readonly what: "pointsInLink" | "arraysInLink" | "arraysInPage") {
    super(what);
  }
}

/** A figure, and the language if one was chosen for its page. */
export interface ExportSource {
  figure: PointAttentionElement;
  lang?: string;
}

function escapeHtml(text: string): string {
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
  parameters: Parameters;
  /** A cloud as CSV, or arrays as NPZ. */
  data?: string | Uint8Array;
}

/** Includes the user's data, unless a copy can fetch it from `src` and need not be self-contained. */
function stateOf({ figure, lang }: ExportSource, selfContained = false): FigureState {
  const [settings, parameters] = [figure.getSettings(), changedSettings(figure)];
  if (lang) parameters.lang ??= lang;
  if (settings.scene !== "file" || (settings.src && !selfContained)) return { parameters };
  const { src: _src, ...own } = parameters;
  const npz = figure.toNPZ();
  if (npz) return { parameters: own, data: npz };
  // The CSV is already upright and sampled. `points` keeps the copy from sampling it again.
  const { up: _up, item: _item, ...rest } = own;
  const points = String(figure.snapshot().ids.length);
  return { parameters: { ...rest, points }, data: figure.toCSV() + internalApi(figure).remarks() };
}

export async function toLink(source: ExportSource): Promise<string> {
  const { parameters, data } = stateOf(source);
  if (!data) return new URL(`embed.html?${toQuery(parameters)}`, scriptUrl).href;
  const isCloud = typeof data === "string";
  let packed = await gzipToBase64(data);
  if (isCloud && packed.length > MAX_EXACT_LINK_LENGTH) packed = await gzipToBase64(roundCsv(data));
  if (packed.length > MAX_LINK_LENGTH)
    throw new TooLarge(isCloud ? "pointsInLink" : "arraysInLink");
  // With `scene`, a link that has lost its whole fragment says that its file is missing.
  const query = toQuery({ ...parameters, scene: "file" });
  return new URL(`embed.html?${query}#data=${toBase64Url(packed)}`, scriptUrl).href;
}

/** On one line, in a `<div>`, so that Markdown leaves it alone. */
async function elementMarkup(source: ExportSource, selfContained = false): Promise<string> {
  const { parameters, data } = stateOf(source, selfContained);
  const attributes = Object.entries(parameters).map(([name, it]) => ` ${name}="${escapeHtml(it)}"`);
  const inside = data ? `<script type="text/plain">${await gzipToBase64(data)}</script>` : "";
  if (inside.length > MAX_FILE_BYTES) throw new TooLarge("arraysInPage");
  return `<div><point-attention${attributes.join("")}>${inside}</point-attention></div>`;
}

export async function toElement(source: ExportSource): Promise<string> {
  const script = escapeHtml(new URL("point-attention.js", scriptUrl).href);
  return `<script src="${script}" defer></script>\n${await elementMarkup(source)}`;
}

export async function toIframe(source: ExportSource): Promise<string> {
  const link = escapeHtml(await toLink(source));
  const { narrow, wide, printed } = await frameHeights(await elementMarkup(source));
  // The large factor makes `clamp` a step between the two heights, at a width of NARROW_WIDTH.
  // A site that strips styles is left with the `height` attribute, which is the taller.
  const height = `clamp(${wide}px, (${NARROW_WIDTH}px - 100cqw) * 9999, ${narrow}px)`;
  const style = `display: block; height: ${height}; border: 0; --printed: ${Math.ceil(105 * printed)}cqw`;
  const frame = `<iframe src="${link}" title="Attention" width="100%" height="${narrow}" style="${style}" allowfullscreen></iframe>`;
  const printStyle =
    "<style>@media print { .point-attention > iframe { height: var(--printed) !important } }</style>";
  return `<div class="point-attention" style="container-type: inline-size; width: 64em; min-width: 100%; max-width: 100%">${frame}${printStyle}</div>`;
}

export async function toPage(source: ExportSource): Promise<string> {
  // The script keeps its own source, since a page opened from disk cannot fetch it.
  const script = Reflect.get(PointAttention, Symbol.for("point-attention.script"));
  return `<!doctype html>
<html lang="${document.documentElement.lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escapeHtml(document.title)}</title>
<noscript>This figure needs JavaScript. 這張圖需要 JavaScript。</noscript>
<main>${await elementMarkup(source, true)}</main>
<script>(${script})();</script>
</html>
`;
}

export async function toPng(figure: PointAttentionElement): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(figure.toSVG())}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = 2 * image.width;
  canvas.height = 2 * image.height;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("The picture is too large.")),
    );
  });
}
