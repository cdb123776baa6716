// The lesson page around the figures.

import type { PointAttentionElement } from "../element/types";
import { startAuthoring } from "./author";
import { followAddress } from "./links";
import { startSwitches } from "./switches";
import { startTries } from "./tries";

document.documentElement.dataset.built = "";
let updateAddress = (): void => {};
const switched = startSwitches(new URLSearchParams(location.search), () => updateAddress());
startTries();

// This comes once the page is parsed, and before the deferred script starts the figures.
document.addEventListener(
  "readystatechange",
  () => {
    const main = document.getElementById("main") as PointAttentionElement;
    updateAddress = followAddress(main, () => switched);
    startAuthoring(updateAddress);
  },
  { once: true },
);

// On paper, an answer cannot be opened later.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  const setOpen = (open: boolean): void => {
    for (const details of closed) details.toggleAttribute("open", open);
  };
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
