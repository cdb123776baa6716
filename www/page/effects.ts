// On a phone, what one of a figure's own controls changes may lie off the screen.

import { backstage } from "../element/backstage";
import type { PointAttentionElement } from "../element/types";

/** `effect` selects a part of the figure, and is all of it if left out. */
function whenUsed(type: string, control: string, effect?: string): void {
  const isControl = (it: EventTarget): boolean => it instanceof Element && it.matches(control);
  document.addEventListener(type, (event) => {
    if (!event.composedPath().some(isControl)) return;
    const figure = event.target as PointAttentionElement;
    void backstage(figure).drawn();
    const part = effect ? figure.shadowRoot?.querySelector(effect) : figure;
    part?.scrollIntoView({ block: "nearest" });
  });
}

export function showEffects(): void {
  whenUsed("click", "[data-running] > .play");
  whenUsed("input", "select[name=scene]", ":is([data-panel=cloud], [data-panel=links]) .plot");
  whenUsed("click", ".tabs button", "[data-panel=steps] .table");
}
