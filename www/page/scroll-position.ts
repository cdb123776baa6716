// Restores the scroll position after a reload, Back or Forward, and unfolds a linked section.
//
// A browser would go by pixels from the top, but figures get their height only once they are seen.
// And where the address has a section, it would go there, wherever the reader had scrolled since.

import { entryState, updateEntry } from "./history-entry";

const SAVE_MILLISECONDS = 100;

const parts = (): Element[] => [...document.querySelectorAll("header, #main, nav, section")];
const folds = (): HTMLDetailsElement[] => [
  ...document.querySelectorAll<HTMLDetailsElement>(".optional, [data-answers]"),
];
const topOf = (part: Element): number => part.getBoundingClientRect().top;

function save(): void {
  if (document.fullscreenElement) return;
  const tops = parts().map(topOf);
  // The first that begins on the screen, since a figure that is partly above it may yet grow.
  const onScreen = tops.findIndex((top) => top >= 0 && top < innerHeight);
  const lastAbove = tops.findLastIndex((top) => top < 0);
  const part = onScreen >= 0 ? onScreen : Math.max(0, lastAbove);
  const open = folds().flatMap((fold, index) => (fold.open ? [index] : []));
  updateEntry({ open, place: [part, -tops[part]] });
}

function unfoldTarget(hash = location.hash): void {
  const section = document.getElementById(hash.slice(1));
  section?.querySelector(":scope > .optional")?.toggleAttribute("open", true);
}

async function restore(): Promise<void> {
  const { open, place } = entryState();
  if (!place) return unfoldTarget();
  for (const index of open ?? []) folds()[index]?.toggleAttribute("open", true);
  const [part, offset] = [parts()[place[0]], place[1]];
  if (!part) return;
  const scroll = (): void => scrollBy({ top: topOf(part) + offset, behavior: "instant" });
  scroll();
  const isNear = (it: Element): boolean => Math.abs(topOf(it)) < 2 * innerHeight;
  await customElements.whenDefined("point-attention");
  const near = [...document.querySelectorAll("point-attention")].filter(isNear);
  await Promise.all(near.map((figure) => figure.ready));
  scroll();
}

/** Call this once the page is parsed. */
export function keepScrollPosition(): void {
  history.scrollRestoration = "manual";
  let timer = 0;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = window.setTimeout(save, SAVE_MILLISECONDS);
  });
  document.addEventListener("click", ({ target }) => {
    const link = (target as Element).closest("a");
    if (!link) return;
    save();
    // If the address has this section already, no other event follows.
    unfoldTarget(link.hash);
  });
  document.addEventListener("toggle", save, true);
  addEventListener("popstate", restore);
  void restore();
}
