// A lesson page around the figures.

import type { PointAttentionElement } from "../element/types";
import { startAuthoring } from "./author";
import { showEffects } from "./effects";
import { followAddress, replaceQuery, toQuery } from "./links";
import { startSwitches } from "./switches";

document.documentElement.dataset.built = "";
let updateAddress = (): void => replaceQuery(switched);
const switched = startSwitches(new URLSearchParams(location.search), () => {
  updateAddress();
  linkSiblings();
});

/** The other lesson opens in the language and the theme that were chosen here. */
function linkSiblings(): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("[data-sibling]")) {
    link.search = toQuery(switched);
  }
}

// This comes once the page is parsed, and before the deferred script starts the figures.
document.addEventListener(
  "readystatechange",
  () => {
    const main = document.querySelector<PointAttentionElement>("#main");
    if (main) updateAddress = followAddress(main, () => switched);
    linkSiblings();
    startAuthoring(() => switched.lang, updateAddress);
  },
  { once: true },
);

showEffects();

function move(element: Element, into: Element): void {
  const focused = element.querySelector<HTMLElement>(":focus");
  into.append(element);
  focused?.focus({ preventScroll: true });
}

// The rest of a page is inert in full screen, so the tries above a figure go along with it.
let putTriesBack = (): void => {};
document.addEventListener("fullscreenchange", () => {
  putTriesBack();
  const figure = document.fullscreenElement;
  const tries = figure?.previousElementSibling?.querySelector(".tries");
  const home = tries?.parentElement;
  if (!figure || !tries || !home) return;
  tries.slot = "point-attention:tries";
  move(tries, figure);
  putTriesBack = () => move(tries, home);
});

// On paper, an answer cannot be opened later.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  const setOpen = (open: boolean): void => {
    for (const details of closed) details.toggleAttribute("open", open);
  };
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
