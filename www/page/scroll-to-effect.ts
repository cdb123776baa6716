// Scrolls to the part of a figure that a control changes, which on a phone may be off the screen.

import { internalApi } from "../element/internal-api";
import type { PointAttentionElement } from "../element/types";

/** `effect` selects a part of the figure, and is all of it if left out. */
function scrollOn(type: string, control: string, effect?: string): void {
  const isControl = (it: EventTarget): boolean => it instanceof Element && it.matches(control);
  document.addEventListener(type, (event) => {
    if (!event.composedPath().some(isControl)) return;
    const figure = event.target as PointAttentionElement;
    // Drawing settles the figure's height.
    void internalApi(figure).drawn();
    const part = effect ? figure.shadowRoot?.querySelector(effect) : figure;
    part?.scrollIntoView({ block: "nearest" });
  });
}

export function scrollToEffects(): void {
  scrollOn("click", "[data-running] > .play");
  scrollOn("input", "select[name=scene]", ":is([data-panel=cloud], [data-panel=links]) .plot");
  scrollOn("click", ".tabs button", "[data-panel=steps] .table");
}
