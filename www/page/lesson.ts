// The script of the lessons: switches, address, author's panel and print.

import { toQuery } from "../element/parameters";
import { startAuthoring } from "./author";
import { followAddress } from "./links";
import { keepScrollPosition } from "./scroll-position";
import { translateSentences } from "./sentences";
import { startSwitches } from "./switches";

document.documentElement.dataset.built = "";
let updateAddress = (): void => {};
const pageSettings = startSwitches(new URLSearchParams(location.search), () => {
  updateAddress();
  updateLessonLinks();
});

/** The other lessons open in the language and the theme that were chosen here. */
function updateLessonLinks(): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("[data-sibling]")) {
    link.search = toQuery(pageSettings);
  }
}

// This event comes once the page is parsed, and before the deferred script starts the figures.
document.addEventListener(
  "readystatechange",
  () => {
    translateSentences();
    updateAddress = followAddress("data-resumed", pageSettings);
    updateLessonLinks();
    startAuthoring();
    keepScrollPosition();
  },
  { once: true },
);

// Opens every answer for printing, and closes them afterwards.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  const setOpen = (open: boolean): void => {
    for (const details of closed) details.toggleAttribute("open", open);
  };
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
