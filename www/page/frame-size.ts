// Measures the heights that a figure needs in an iframe whose host has no script to resize it.

import { internalApi } from "../element/internal-api";
import type { PointAttentionElement } from "../element/types";

/** Below this width in pixels, the panels stack. */
export const NARROW_WIDTH = 670;
const WIDTHS = { narrow: [340, 460, NARROW_WIDTH - 30], wide: [NARROW_WIDTH, 820, 1024] };

export interface FrameHeights {
  narrow: number;
  wide: number;
  /** As a share of the width. */
  printed: number;
}

/** Measured on a hidden copy, so that the page stays as it is. */
export async function frameHeights(markup: string): Promise<FrameHeights> {
  const container = document.createElement("div");
  container.style.cssText =
    "position: fixed; top: 0; height: 0; overflow: hidden; visibility: hidden; font-size: 16px";
  container.innerHTML = markup;
  const copy = container.querySelector("point-attention") as PointAttentionElement;
  copy.removeAttribute("trained");
  // Only a page's first figure defines T. In the iframe this one will be first, so it is here too.
  document.body.prepend(container);
  const tallest = async (widths: number[]): Promise<number> => {
    let height = 0;
    for (const width of widths) {
      container.style.width = `${width}px`;
      await internalApi(copy).drawn();
      height = Math.max(height, copy.offsetHeight);
    }
    return height;
  };
  try {
    await copy.ready;
    const [narrow, wide] = [await tallest(WIDTHS.narrow), await tallest(WIDTHS.wide)];
    const root = copy.shadowRoot?.querySelector(".figure") as HTMLElement;
    root.toggleAttribute("data-printing", true);
    await internalApi(copy).drawn();
    return {
      narrow: Math.max(narrow, wide),
      wide,
      printed: root.offsetHeight / root.offsetWidth,
    };
  } finally {
    container.remove();
  }
}
