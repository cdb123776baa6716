// embed.html: one figure, configured by the address, for iframes.

import { languageAmong } from "../element/language";
import { TRY } from "../element/parameters";
import type { PointAttentionElement } from "../element/types";
import { followAddress } from "./links";
import { onAttribute } from "./on-attribute";

const html = document.documentElement;
const figure = document.querySelector("point-attention") as PointAttentionElement;
const tries = [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith(TRY));
for (const [name, steps] of tries) {
  const button = figure.appendChild(document.createElement("button"));
  Object.assign(button, { type: "button", slot: "tries", textContent: name.slice(TRY.length) });
  button.dataset.try = steps;
}
followAddress("settings", Object.fromEntries(tries));
html.classList.toggle("framed", parent !== window);

// `frameElement` is null unless the parent has our origin.
const parentPage = frameElement?.ownerDocument.documentElement;
function followLanguage(): void {
  const requested = new URLSearchParams(location.search).get("lang");
  html.lang = languageAmong([requested, parentPage?.lang, ...navigator.languages]);
}
followLanguage();
if (parentPage) onAttribute(parentPage, "lang", followLanguage);

let reportedHeight = 0;
/** Tells the parent page the height that the figure would have if it did not fit the iframe. */
function reportHeight(root: HTMLElement): void {
  const height = Number(root.dataset.naturalHeight ?? root.offsetHeight);
  if (parent === window || height === 0 || height === reportedHeight) return;
  reportedHeight = height;
  parent.postMessage({ type: "point-attention:height", height }, "*");
  // The Canvas LMS takes either form; other course sites take only the string.
  const resize = { subject: "lti.frameResize", height };
  parent.postMessage(resize, "*");
  parent.postMessage(JSON.stringify(resize), "*");
}

/** Gives the page the figure's background, so that a dark figure has no white margin. */
function matchBackground(root: HTMLElement): void {
  const { backgroundColor, colorScheme } = getComputedStyle(root);
  Object.assign(html.style, { backgroundColor, colorScheme });
}

void customElements.whenDefined("point-attention").then(async () => {
  const root = figure.shadowRoot?.querySelector(".figure") as HTMLElement;
  onAttribute(root, "data-scheme", () => matchBackground(root));
  await figure.ready;
  onAttribute(root, "data-natural-height", () => reportHeight(root));
  // The figure fits itself to the iframe in the next frame.
  requestAnimationFrame(() => requestAnimationFrame(() => reportHeight(root)));
});
