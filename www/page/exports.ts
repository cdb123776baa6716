// The forms in which an author can take a figure away.

import { backstage } from "../element/backstage";
import type { PointAttentionElement } from "../element/types";
import { frameHeights, NARROW } from "./frame-size";
import { changedSettings, type Parameters, toQuery } from "./links";
import { forAddress, pack, rounded } from "./packing";

/** In characters. Mail and course sites may cut a link that is longer. */
export const SAFE_LINK = 2000;
/** Beyond this, a link's cloud is rounded. */
const EXACT_LINK = 8000;
/** Browsers take longer addresses, but editors may not. */
const MAX_LINK = 256_000;
/** What a figure reads. */
const MAX_FILE_BYTES = 2 ** 26;

/** Whoever serves this script serves the rest of dist/ beside it. */
const home = (document.currentScript as HTMLScriptElement).src;
export const isPublished = !/^(file:|https?:\/\/(localhost|127\.|\[::1\]))/.test(home);

export class TooLarge extends Error {
  constructor(readonly what: "pointsInLink" | "arraysInLink" | "arraysInPage") {
    super(what);
  }
}

/** A figure, and the language if one was chosen for its page. */
export interface Original {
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

interface Description {
  parameters: Parameters;
  /** A cloud as CSV, or arrays as NPZ. */
  data?: string | Uint8Array;
}

/** With the data itself if it is the author's own, or if `src` must not be needed. */
function describe({ figure, lang }: Original, selfContained = false): Description {
  const [settings, parameters] = [figure.getSettings(), changedSettings(figure)];
  if (lang) parameters.lang ??= lang;
  if (settings.scene !== "file" || (settings.src && !selfContained)) return { parameters };
  const { src: _src, ...own } = parameters;
  const npz = figure.toNPZ();
  if (npz) return { parameters: own, data: npz };
  // The CSV is upright, and the count says that all of it is to be shown.
  const { up: _up, item: _item, ...rest } = own;
  const points = String(figure.snapshot().ids.length);
  return { parameters: { ...rest, points }, data: figure.toCSV() + backstage(figure).remarks() };
}

export async function toLink(original: Original): Promise<string> {
  const { parameters, data } = describe(original);
  if (!data) return new URL(`embed.html?${toQuery(parameters)}`, home).href;
  const isCloud = typeof data === "string";
  let packed = await pack(data);
  if (isCloud && packed.length > EXACT_LINK) packed = await pack(rounded(data));
  if (packed.length > MAX_LINK) throw new TooLarge(isCloud ? "pointsInLink" : "arraysInLink");
  // With `scene`, a link that has lost its whole fragment says that its file is missing.
  const query = toQuery({ ...parameters, scene: "file" });
  return new URL(`embed.html?${query}#data=${forAddress(packed)}`, home).href;
}

/** On one line, in a `<div>`, so that Markdown leaves it alone. */
async function elementMarkup(original: Original, selfContained = false): Promise<string> {
  const { parameters, data } = describe(original, selfContained);
  const attributes = Object.entries(parameters).map(([name, it]) => ` ${name}="${escapeHtml(it)}"`);
  const inside = data ? `<script type="text/plain">${await pack(data)}</script>` : "";
  if (inside.length > MAX_FILE_BYTES) throw new TooLarge("arraysInPage");
  return `<div><point-attention${attributes.join("")}>${inside}</point-attention></div>`;
}

export async function toElement(original: Original): Promise<string> {
  const script = escapeHtml(new URL("point-attention.js", home).href);
  return `<script src="${script}" defer></script>\n${await elementMarkup(original)}`;
}

export async function toIframe(original: Original): Promise<string> {
  const source = escapeHtml(await toLink(original));
  const { narrow, wide, printed } = await frameHeights(await elementMarkup(original));
  // It steps from one height to the other. A site that strips styles is left with the taller.
  const height = `clamp(${wide}px, (${NARROW}px - 100cqw) * 9999, ${narrow}px)`;
  const style = `display: block; height: ${height}; border: 0; --printed: ${Math.ceil(105 * printed)}cqw`;
  const frame = `<iframe src="${source}" title="Attention" width="100%" height="${narrow}" style="${style}" allowfullscreen></iframe>`;
  const onPaper =
    "<style>@media print { .point-attention > iframe { height: var(--printed) !important } }</style>";
  return `<div class="point-attention" style="container-type: inline-size; width: 64em; min-width: 100%; max-width: 100%">${frame}${onPaper}</div>`;
}

export async function toPage(original: Original): Promise<string> {
  // The script keeps its own source, since a page opened from disk cannot fetch it.
  const script = Reflect.get(PointAttention, Symbol.for("point-attention.script"));
  return `<!doctype html>
<html lang="${document.documentElement.lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escapeHtml(document.title)}</title>
<main>${await elementMarkup(original, true)}</main>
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
