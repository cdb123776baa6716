// The script of both lessons: switches, address, author's panel, full screen and print.

import { toQuery } from "../element/parameters";
import type { PointAttentionElement } from "../element/types";
import { startAuthoring } from "./author";
import { followAddress, replaceQuery } from "./links";
import { scrollToEffects } from "./scroll-to-effect";
import { startSwitches } from "./switches";

document.documentElement.dataset.built = "";
let updateAddress = (): void => replaceQuery(pageSettings);
const pageSettings = startSwitches(new URLSearchParams(location.search), () => {
  updateAddress();
  updateLessonLinks();
});

/** The other lesson opens in the language and the theme that were chosen here. */
function updateLessonLinks(): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("[data-sibling]")) {
    link.search = toQuery(pageSettings);
  }
}

// This event comes once the page is parsed, and before the deferred script starts the figures.
document.addEventListener(
  "readystatechange",
  () => {
    const main = document.querySelector<PointAttentionElement>("#main");
    if (main) updateAddress = followAddress(main, () => pageSettings);
    updateLessonLinks();
    startAuthoring(() => pageSettings.lang, updateAddress);
  },
  { once: true },
);

scrollToEffects();

function moveKeepingFocus(element: Element, into: Element): void {
  const focused = element.querySelector<HTMLElement>(":focus");
  into.append(element);
  focused?.focus({ preventScroll: true });
}

// Moves a section's try buttons into its figure in full screen, where the rest of a page is inert.
let putTriesBack = (): void => {};
document.addEventListener("fullscreenchange", () => {
  putTriesBack();
  const figure = document.fullscreenElement;
  const tries = figure?.previousElementSibling?.querySelector(".tries");
  const parent = tries?.parentElement;
  if (!figure || !tries || !parent) return;
  tries.slot = "point-attention:tries";
  moveKeepingFocus(tries, figure);
  putTriesBack = () => moveKeepingFocus(tries, parent);
});

// Opens every answer for printing, and closes them afterwards.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  const setOpen = (open: boolean): void => {
    for (const details of closed) details.toggleAttribute("open", open);
  };
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
