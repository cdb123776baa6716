// The dock is the bar of buttons pinned under the panels. A press there scrolls its effect into view,
// and leaves the button where it is on the screen.

import { internalApi } from "./internal-api";
import type { PointAttentionElement } from "./types";

const rectOf = (element: Element): DOMRect => element.getBoundingClientRect();

/** Whether it is a button that looks like plain text, as MkDocs Material and Tailwind leave them. */
function isBare(element: Element): boolean {
  const { padding, borderWidth } = getComputedStyle(element);
  return element.matches("button") && padding === "0px" && borderWidth === "0px";
}

export class Dock {
  constructor(
    private readonly figure: PointAttentionElement,
    private readonly root: HTMLElement,
  ) {}

  watch(signal: AbortSignal): void {
    // Capturing, to see where things were before the press changed them.
    this.root.addEventListener("click", this.#onClick, { capture: true, signal });
    this.root.addEventListener("slotchange", this.#onSlot, { signal });
  }

  readonly #onSlot = (): void => {
    const tries = this.figure.querySelectorAll(":scope > [slot=tries]");
    this.root.toggleAttribute("data-has-tries", tries.length > 0);
    for (const button of [...tries].filter(isBare)) button.toggleAttribute("data-bare", true);
  };

  #part(selector: string): HTMLElement {
    return this.root.querySelector(selector) as HTMLElement;
  }

  /** How far the dock is pinned above its place under the panels. */
  #pinnedOffset(): number {
    const dock = this.#part(".dock");
    const margin = Number.parseFloat(getComputedStyle(dock).marginTop);
    return rectOf(this.#part(".panels")).bottom + margin - rectOf(dock).top;
  }

  readonly #onClick = ({ target }: Event): void => {
    if (!(target as Element).closest("[data-control=train] button, [slot=tries]")) return;
    const [place, isPinned] = [rectOf(this.#part(".dock")).bottom, this.#pinnedOffset() > 1];
    // By the next frame, the press has had its effect.
    requestAnimationFrame(() => {
      const view = this.figure.ownerDocument.defaultView;
      if (!view || !this.#part(".dock")) return;
      // Training ends by itself, when no press is there to keep the buttons in place.
      const progress = this.root.querySelector("p.training");
      progress?.toggleAttribute("data-keeps-room", progress.hasAttribute("data-running"));
      // Drawing settles the panels' height.
      void internalApi(this.figure).drawn();
      const drift = rectOf(this.#part(".dock")).bottom + this.#pinnedOffset() - place;
      const correction = isPinned ? Math.min(drift, 0) : drift;
      if (Math.abs(correction) > 1) view.scrollBy({ top: correction, behavior: "instant" });
      if (!isPinned) return;
      const reducesMotion = view.matchMedia("(prefers-reduced-motion: reduce)").matches;
      view.scrollBy({
        top: this.#distanceToEffect(view),
        behavior: reducesMotion ? "instant" : "smooth",
      });
    });
  };

  /** How far to scroll to the panels or, if they do not fit, to what `data-result` selects. */
  #distanceToEffect(view: Window): number {
    const [lead, panels] = [this.#part(".lead"), this.#part(".panels")];
    const ceiling = getComputedStyle(lead).position === "sticky" ? lead.offsetHeight : 0;
    const { top, height } = rectOf(this.#part(".dock"));
    const floor = Math.min(top, view.innerHeight - height);
    const selector = panels.offsetHeight > floor - ceiling && this.figure.dataset.result;
    const parts = [...(selector ? this.root.querySelectorAll(selector) : [panels])].map(rectOf);
    const above = Math.min(...parts.map((it) => it.top)) - ceiling;
    const below = Math.max(...parts.map((it) => it.bottom)) - floor;
    // Nothing moves if they are in view, or fill it.
    return above * below > 0 ? Math.sign(above) * Math.min(Math.abs(above), Math.abs(below)) : 0;
  }
}
