// The forms in which an author can take a figure away.

import type { PointAttentionElement } from "../element/types";
import { changedSettings, type Parameters, toQuery } from "./links";

/** Browsers take longer addresses, but editors and course sites may not. */
export const MAX_LINKED_POINTS = 4096;
/** About as long as the link to that many points. */
const MAX_LINKED_CHARACTERS = 256_000;
/** What a figure reads. */
const MAX_FILE_BYTES = 2 ** 26;
const IFRAME_WIDTH = 720;
const MAIN_FIGURE_HEIGHT = 840;

/** Whoever serves this script serves the rest of dist/ beside it. */
const home = (document.currentScript as HTMLScriptElement).src;

export const isPublished = !/^(file:|https?:\/\/(localhost|127\.|\[::1\]))/.test(home);

export class TooLarge extends Error {
  constructor(readonly what: "pointsInLink" | "arraysInLink" | "arraysInPage") {
    super(what);
  }
}

function escapeHtml(text: string): string {
  const names: Record<string, string> = {
    "&": "amp",
    "<": "lt",
    ">": "gt",
    '"': "quot",
    "\r": "#13",
  };
  return text.replace(/[&<>"\r]/g, (character) => `&${names[character]};`);
}

function toBase64(bytes: Uint8Array): string {
  const pieces = [];
  // In threes, so that only the last piece is padded.
  for (let at = 0; at < bytes.length; at += 3 * 4096) {
    pieces.push(btoa(String.fromCharCode(...bytes.subarray(at, at + 3 * 4096))));
  }
  return pieces.join("");
}

interface Description {
  parameters: Parameters;
  /** As CSV. */
  cloud?: string;
  /** As NPZ in base64. */
  arrays?: string;
}

/** With the data itself if it is the author's own, or if `src` must not be needed. */
function describe(figure: PointAttentionElement, selfContained = false): Description {
  const [settings, parameters] = [figure.getSettings(), changedSettings(figure)];
  if (settings.scene !== "file" || (settings.src && !selfContained)) return { parameters };
  const { src: _src, ...own } = parameters;
  const npz = figure.toNPZ();
  if (npz && (4 / 3) * npz.length > MAX_FILE_BYTES) throw new TooLarge("arraysInPage");
  if (npz) return { parameters: own, arrays: toBase64(npz) };
  const { up: _up, ...rest } = own;
  const points = String(figure.snapshot().ids.length);
  return { parameters: { ...rest, points }, cloud: figure.toCSV() };
}

export function toLink(figure: PointAttentionElement): string {
  const { parameters, cloud, arrays } = describe(figure);
  if (cloud && Number(parameters.points) > MAX_LINKED_POINTS) throw new TooLarge("pointsInLink");
  if (arrays && arrays.length > MAX_LINKED_CHARACTERS) throw new TooLarge("arraysInLink");
  let fragment = cloud ? `#${toQuery({ cloud })}` : "";
  if (arrays) fragment = `#arrays=${arrays.replaceAll("+", "-").replaceAll("/", "_")}`;
  return new URL(`embed.html?${toQuery(parameters)}${fragment}`, home).href;
}

function elementMarkup(figure: PointAttentionElement, selfContained: boolean): string {
  const { parameters, cloud, arrays } = describe(figure, selfContained);
  const attributes = Object.entries(parameters).map(([name, it]) => ` ${name}="${escapeHtml(it)}"`);
  let data = cloud ? `<pre data-cloud hidden>${escapeHtml(cloud)}</pre>` : "";
  if (arrays) data = `<script type="text/plain">${arrays}</script>`;
  return `<point-attention${attributes.join("")}>${data}</point-attention>`;
}

export function toElement(figure: PointAttentionElement): string {
  const script = escapeHtml(new URL("point-attention.js", home).href);
  return `<script src="${script}" defer></script>\n${elementMarkup(figure, false)}`;
}

export function toIframe(figure: PointAttentionElement): string {
  const { panels, controls } = changedSettings(figure);
  figure.style.width = `${IFRAME_WIDTH}px`;
  const height = Math.max(figure.offsetHeight + 60, panels || controls ? 0 : MAIN_FIGURE_HEIGHT);
  figure.style.width = "";
  const size = `width="${IFRAME_WIDTH}" height="${height}" style="max-width: 100%; border: 0"`;
  return `<iframe src="${escapeHtml(toLink(figure))}" title="Attention" ${size} loading="lazy" allowfullscreen></iframe>`;
}

export function toPage(figure: PointAttentionElement): string {
  // The script keeps its own source, since a page opened from disk cannot fetch it.
  const script = Reflect.get(PointAttention, Symbol.for("point-attention.script"));
  return `<!doctype html>
<html lang="${document.documentElement.lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escapeHtml(document.title)}</title>
<main>${elementMarkup(figure, true)}</main>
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
