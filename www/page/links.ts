// A figure and its page's address. Published links depend on this format.

import { internalApi } from "../element/internal-api";
import { changedSettings, type Parameters, toQuery } from "../element/parameters";
import type { PointAttentionElement } from "../element/types";
import { noticeAbove } from "./notice";

/** Added by sites that pass a link on. They are no misspelt settings. */
const TRACKERS = /^(utm_\w+|fbclid|gclid|igshid|msclkid|mc_[ce]id|ref|_\w*)$/;

export function replaceQuery(
  parameters: Parameters,
  hash = location.hash,
  state: unknown = null,
): void {
  try {
    history.replaceState(state, "", `?${toQuery(parameters)}${hash}`);
  } catch {
    // A sandbox forbids history calls, and the page works without them.
  }
}

/** Own data rides in the fragment, which a browser never sends to a server. */
function dataIn(hash: string): string | null {
  const fragment = new URLSearchParams(hash.slice(1));
  return fragment.get("data") ?? fragment.get("cloud") ?? fragment.get("arrays");
}

/** Packed data has a checksum. Plain CSV has only the count that its link gives. */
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

/**
 * Gives the figure the settings in the page's address, but for `pageSettings`, and keeps the
 * address up to date. Returns the function that writes it.
 */
export function followAddress(
  figure: PointAttentionElement,
  pageSettings: () => Parameters = () => ({}),
): () => void {
  const given = [...new URLSearchParams(location.search)].filter(
    ([name]) => !TRACKERS.test(name) && !Object.hasOwn(pageSettings(), name),
  );
  // One attribute for all: a parameter must never become an attribute such as `onclick`.
  if (given.length) figure.setAttribute("settings", new URLSearchParams(given).toString());
  const [opened, data] = [location.hash, dataIn(location.hash)];
  if (data !== null) {
    const holder = figure.appendChild(document.createElement("pre"));
    holder.dataset.cloud = "";
    holder.textContent = data;
    // A figure that could not start says so itself.
    if (opened.startsWith("#cloud=")) checkCount(figure).catch(() => {});
  }
  if (history.state?.hasUnsavedFile) {
    noticeAbove(figure, [
      "The page was reloaded. Your file is never stored, so please open it again. The other settings are kept.",
      "網頁重新載入了。你的檔案不會存在瀏覽器裡，請再開啟一次；其他設定都還在。",
    ]);
  }

  const write = (): void => {
    try {
      const settings = figure.getSettings();
      const { inline, ofFile } = internalApi(figure).authoring();
      const parameters = { ...changedSettings(figure), ...pageSettings() };
      // A dropped file stays out of the browser's history, and so does all that needs it.
      const hasUnsavedFile = settings.scene === "file" && !settings.src && !inline;
      if (hasUnsavedFile) for (const name of ofFile) delete parameters[name];
      const anchor = dataIn(location.hash) === null ? location.hash : "";
      replaceQuery(parameters, inline ? opened : anchor, { hasUnsavedFile });
    } catch {
      // A figure that could not start has no settings.
    }
  };
  let timer = 0;
  const writeSoon = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(write, 300);
  };
  let scene: string | undefined;
  figure.addEventListener("attentionchange", ({ detail }) => {
    // A reload may follow a new file at once.
    if (detail.settings.scene !== scene) write();
    scene = detail.settings.scene;
    writeSoon();
  });
  // A link that differs only in its data does not load the page again by itself.
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    if (dataIn(location.hash) !== null) location.reload();
    else if (data !== null) writeSoon();
  });
  return writeSoon;
}
