// A page's figures and its address. Published links depend on this format.
//
// The first figure's settings stand under their own names. A section's figure has the section's id
// in front, as in `travel.query=2`, and only where it differs from its markup.

import { internalApi } from "../element/internal-api";
import type { Words } from "../element/language";
import { changedSettings, toQuery, type UrlParameters } from "../element/parameters";
import type { PointAttentionElement } from "../element/types";
import { entryState, updateEntry } from "./history-entry";
import { noticeAbove } from "./notice";

/** Tracking parameters, which sites add to links. They are ignored, not reported as misspelt. */
const TRACKERS = /^(utm_\w+|fbclid|gclid|igshid|msclkid|mc_[ce]id|ref|_\w*)$/;

const WRITE_MILLISECONDS = 300;
const RELOADED: Words = [
  "The page was reloaded. Your file is never stored, so please open it again. The other settings are kept.",
  "網頁重新載入了。你的檔案不會存在瀏覽器裡，請再開啟一次；其他設定都還在。",
];

/** Fired on a figure whose panels or controls were chosen under “Use this figure”. */
export const AUTHORED = "point-attention:authored";

/** Own data rides in the fragment, which a browser never sends to a server. */
function dataIn(hash: string): string | null {
  const fragment = new URLSearchParams(hash.slice(1));
  // The parser has turned each plus of ordinary base64 into a space.
  const arrays = fragment.get("arrays")?.replaceAll(" ", "+");
  return fragment.get("data") ?? fragment.get("cloud") ?? arrays ?? null;
}

/** Warns if a link's CSV has fewer points than the link says. Packed data has a checksum instead. */
async function checkCount(figure: PointAttentionElement): Promise<void> {
  await customElements.whenDefined("point-attention");
  await figure.ready;
  const { settings, ids } = figure.snapshot();
  const [named, found] = [Number(settings.points), ids.length];
  if (settings.scene !== "file" || !(found < named)) return;
  noticeAbove(figure, [
    `This link names ${named} points but holds ${found}, so it was probably cut short.`,
    `這個連結應該有 ${named} 個點，卻只有 ${found} 個，可能是被截斷了。`,
  ]);
}

function prefixOf(figure: Element): string {
  const section = figure.closest("section");
  if (!section) return "";
  const index = [...section.querySelectorAll<Element>("point-attention")].indexOf(figure);
  return `${section.id}.${index > 0 ? `${index + 1}.` : ""}`;
}

function giveData(figure: PointAttentionElement, hash: string): void {
  const data = dataIn(hash);
  if (data === null) return;
  const holder = figure.appendChild(document.createElement("pre"));
  holder.dataset.cloud = "";
  holder.textContent = data;
  // A figure that could not start says so itself.
  if (hash.startsWith("#cloud=")) checkCount(figure).catch(() => {});
}

/** One figure's part of the address. */
class AddressPart {
  readonly prefix: string;
  /** As opened, until the figure changes. */
  parameters: [string, string][] = [];
  showsLinkedData: boolean;
  hasUnsavedFile = false;

  constructor(readonly figure: PointAttentionElement) {
    this.prefix = prefixOf(figure);
    this.showsLinkedData = !this.prefix && dataIn(location.hash) !== null;
  }

  read(): void {
    const { scene, src } = this.figure.getSettings();
    const { inline, ofFile } = internalApi(this.figure).authoring();
    const changed = changedSettings(this.figure, this.prefix ? "resumed" : "changed");
    // A dropped file stays out of the browser's history, and so does all that needs it.
    this.hasUnsavedFile = scene === "file" && !src && !inline;
    this.showsLinkedData = inline;
    this.parameters = Object.entries(changed).filter(
      ([name]) => !(this.hasUnsavedFile && ofFile.includes(name)),
    );
  }
}

/**
 * Gives each figure its settings in the page's address, but for `pageSettings`, and keeps the
 * address up to date. They go into the one attribute that is named, since a parameter must never
 * become an attribute such as `onclick`. Returns the function that writes the address.
 */
export function followAddress(
  attribute: "settings" | "data-resumed",
  pageSettings: UrlParameters,
): () => void {
  const parts = [...document.querySelectorAll("point-attention")].map((it) => new AddressPart(it));
  const [opened, changed] = [location.hash, new Set<AddressPart>()];
  let [timer, section] = [0, undefined as string | undefined];

  const write = (): void => {
    for (const part of changed) part.read();
    changed.clear();
    const all = parts.flatMap((it) =>
      it.parameters.map(([name, text]) => [it.prefix + name, text]),
    );
    const query = toQuery({ ...Object.fromEntries(all), ...pageSettings });
    const anchor = section ?? (dataIn(location.hash) === null ? location.hash : "");
    const hash = parts.some((it) => it.showsLinkedData) ? opened : anchor;
    const unsaved = parts.filter((it) => it.hasUnsavedFile).map((it) => it.prefix);
    updateEntry({ unsaved }, `${location.pathname}${query && "?"}${query}${hash}`);
    section = undefined;
  };
  // A reload may follow a change at once. But a drag makes many, and browsers ration these writes.
  const writeSoon = (): void => {
    if (!timer) write();
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      timer = 0;
      if (changed.size > 0) write();
    }, WRITE_MILLISECONDS);
  };

  for (const [name, text] of new URLSearchParams(location.search)) {
    if (TRACKERS.test(name) || Object.hasOwn(pageSettings, name)) continue;
    const part = parts.findLast((it) => name.startsWith(it.prefix));
    part?.parameters.push([name.slice(part.prefix.length), text]);
  }
  for (const part of parts) {
    const { figure, prefix, parameters } = part;
    if (parameters.length) figure.setAttribute(attribute, `${new URLSearchParams(parameters)}`);
    if (!prefix) giveData(figure, opened);
    if (entryState().unsaved?.includes(prefix)) noticeAbove(figure, RELOADED);
    const onChange = (): void => {
      changed.add(part);
      writeSoon();
    };
    figure.addEventListener("attentionchange", () => {
      // Whoever gets the address should land on what the reader was looking at.
      section = prefix && `#${figure.closest("section")?.id}`;
      onChange();
    });
    figure.addEventListener(AUTHORED, onChange);
  }
  // The entries before and after this one know nothing of what the reader has changed since.
  addEventListener("popstate", () => {
    section = undefined;
    // A link that differs only in its data does not load the page again by itself.
    if (dataIn(location.hash) !== null && location.hash !== opened) location.reload();
    else write();
  });
  return write;
}
