// A figure as URL parameters, and back. Published links depend on this format.

import { authoring } from "../element/authoring";
import type { PointAttentionElement } from "../element/types";

/** Added by sites that pass a link on. They are no misspelt settings. */
const TRACKERS = /^(utm_\w+|fbclid|gclid|igshid|msclkid|mc_[ce]id|ref|_\w*)$/;

const OF_THE_FILE = ["query", "other", "points", "up", "layer", "head", "arrow"];

export type Parameters = Record<string, string>;

/** The settings that differ from the defaults, with `src` made absolute. */
export function changedSettings(figure: PointAttentionElement): Parameters {
  const parameters = Object.fromEntries(authoring(figure).changed);
  if (parameters.scene === "file") delete parameters.scene;
  if (parameters.src) parameters.src = new URL(parameters.src, document.baseURI).href;
  return parameters;
}

export function toQuery(parameters: Parameters): string {
  return new URLSearchParams(parameters).toString().replaceAll("%2C", ",");
}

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
function cloudInAddress(): string | null {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return fragment.get("cloud") ?? fragment.get("arrays");
}

function sayFileIsGone(figure: Element): void {
  const notice = Object.assign(document.createElement("p"), {
    className: "reloaded",
    role: "status",
  });
  const write = (): void => {
    notice.textContent =
      document.documentElement.lang === "zh-TW"
        ? "網頁重新載入了。你的檔案不會存在瀏覽器裡，請再開啟一次；其他設定都還在。"
        : "The page was reloaded. Your file is never stored, so please open it again. The other settings are kept.";
  };
  write();
  new MutationObserver(write).observe(document.documentElement, { attributeFilter: ["lang"] });
  figure.before(notice);
  figure.addEventListener("attentionchange", (event) => {
    if ((event as CustomEvent).detail.settings.scene === "file") notice.remove();
  });
}

const dataOf = (figure: PointAttentionElement): string => figure.toNPZ()?.join() ?? figure.toCSV();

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
  const cloud = cloudInAddress();
  if (cloud !== null) {
    const holder = figure.appendChild(document.createElement("pre"));
    holder.dataset.cloud = "";
    holder.textContent = cloud;
  }

  if (history.state?.hasUnsavedFile) sayFileIsGone(figure);

  let timer = 0;
  const write = (): void => {
    try {
      const settings = figure.getSettings();
      const isOwnFile = settings.scene === "file" && !settings.src;
      const isLinked = cloud !== null && isOwnFile && dataOf(figure) === linkedCloud;
      const parameters = { ...changedSettings(figure), ...pageSettings() };
      // A dropped file stays out of the browser's history, and so does all that needs it.
      const hasUnsavedFile = isOwnFile && !isLinked;
      if (hasUnsavedFile) for (const name of OF_THE_FILE) delete parameters[name];
      replaceQuery(parameters, cloud === null || isLinked ? location.hash : "", { hasUnsavedFile });
    } catch {
      // A figure that could not start has no settings, and says so itself.
    }
  };
  let linkedCloud: string | undefined;
  if (cloud !== null) {
    void customElements
      .whenDefined("point-attention")
      .then(async () => {
        await figure.ready;
        linkedCloud = dataOf(figure);
      })
      .catch(() => {});
  }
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
  return writeSoon;
}
