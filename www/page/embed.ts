// embed.html: one figure, configured by the address, for iframes.

import { languageAmong } from "../element/language";
import type { PointAttentionElement } from "../element/types";
import { followAddress } from "./links";

const html = document.documentElement;
const figure = document.querySelector("point-attention") as PointAttentionElement;
followAddress(figure);
html.classList.toggle("framed", parent !== window);

// `frameElement` is null unless the parent has our origin.
const parentPage = frameElement?.ownerDocument.documentElement;
function followLanguage(): void {
  const asked = new URLSearchParams(location.search).get("lang");
  html.lang = languageAmong([asked, parentPage?.lang, ...navigator.languages]);
}
followLanguage();
if (parentPage)
  new MutationObserver(followLanguage).observe(parentPage, { attributeFilter: ["lang"] });

let reported = 0;
function reportHeight(): void {
  // The figure fits itself to the frame, and says what height it would have had.
  const frame = figure.shadowRoot?.querySelector(".figure") as HTMLElement;
  const height = Number(frame.dataset.naturalHeight ?? frame.offsetHeight);
  if (parent === window || height === 0 || height === reported) return;
  reported = height;
  parent.postMessage({ type: "point-attention:height", height }, "*");
  // Canvas takes either form; other course sites take only the string.
  const resize = { subject: "lti.frameResize", height };
  parent.postMessage(resize, "*");
  parent.postMessage(JSON.stringify(resize), "*");
}

// A frame of fixed height has room to spare, which should not glare under a dark figure.
function matchBackground(frame: Element): void {
  const { backgroundColor, colorScheme } = getComputedStyle(frame);
  Object.assign(html.style, { backgroundColor, colorScheme });
}

void customElements.whenDefined("point-attention").then(async () => {
  const frame = figure.shadowRoot?.querySelector(".figure") as Element;
  new MutationObserver(() => matchBackground(frame)).observe(frame, {
    attributeFilter: ["data-scheme"],
  });
  await figure.ready;
  new MutationObserver(reportHeight).observe(frame, { attributeFilter: ["data-natural-height"] });
  // By then it has been fitted.
  requestAnimationFrame(() => requestAnimationFrame(reportHeight));
});
