// The heights that a figure needs in an iframe, which no script on the host will adjust.

import { backstage } from "../element/backstage";
import type { PointAttentionElement } from "../element/types";

/** Below this width in pixels, the panels stack. */
export const NARROW = 670;
const WIDTHS = { narrow: [340, 460, NARROW - 30], wide: [NARROW, 820, 1024] };

export interface FrameHeights {
  narrow: number;
  wide: number;
  /** As a share of the width. */
  printed: number;
}

/** Measured on a hidden copy, so that the page stays as it is. */
export async function frameHeights(markup: string): Promise<FrameHeights> {
  const stage = document.createElement("div");
  stage.style.cssText =
    "position: fixed; top: 0; height: 0; overflow: hidden; visibility: hidden; font-size: 16px";
  stage.innerHTML = markup;
  const copy = stage.querySelector("point-attention") as PointAttentionElement;
  copy.removeAttribute("trained");
  // First on its page, as it will be in the frame, it makes all its remarks.
  document.body.prepend(stage);
  const tallest = async (widths: number[]): Promise<number> => {
    let height = 0;
    for (const width of widths) {
      stage.style.width = `${width}px`;
      await backstage(copy).drawn();
      height = Math.max(height, copy.offsetHeight);
    }
    return height;
  };
  try {
    await copy.ready;
    const [narrow, wide] = [await tallest(WIDTHS.narrow), await tallest(WIDTHS.wide)];
    const paper = copy.shadowRoot?.querySelector(".figure") as HTMLElement;
    paper.toggleAttribute("data-printing", true);
    await backstage(copy).drawn();
    return {
      narrow: Math.max(narrow, wide),
      wide,
      printed: paper.offsetHeight / paper.offsetWidth,
    };
  } finally {
    stage.remove();
  }
}
