// The presets, and the boxes for panels and controls, as they suit one figure.

import type { Authoring, MenuItem } from "../element/internal-api";
import type { Settings } from "../element/types";
import { inBoth, PRESETS } from "./author-words";

const box = (setting: string, { name, words }: MenuItem): string =>
  `<label><input type="checkbox" name="use-${setting}" value="${name}"> ${inBoth(words)}</label>`;

function fill(form: HTMLFormElement, { panels, controls }: Authoring): void {
  const lists = {
    presets: PRESETS.map(
      ([words], at) => `<button type="button" data-preset="${at}">${inBoth(words)}</button>`,
    ),
    panels: panels.map((item) => box("panels", item)),
    controls: controls.map((item) => box("controls", item)),
  };
  for (const [name, items] of Object.entries(lists)) {
    form.querySelector(`[data-lists=${name}]`)?.insertAdjacentHTML("beforeend", items.join(""));
  }
}

/** Offers only what this figure can draw. */
export function showChoices(form: HTMLFormElement, settings: Settings, authoring: Authoring): void {
  if (!form.querySelector("[data-lists] input")) fill(form, authoring);
  const isDrawable = (name: string): boolean =>
    authoring.panels.some((panel) => panel.name === name && panel.available);
  for (const box of form.querySelectorAll<HTMLInputElement>("[data-lists] input")) {
    const isPanel = box.name === "use-panels";
    box.checked = (isPanel ? settings.panels : settings.controls).split(",").includes(box.value);
    box.parentElement?.toggleAttribute("hidden", isPanel && !isDrawable(box.value));
  }
  for (const [at, [, changes]] of PRESETS.entries()) {
    const isOffered = changes?.panels?.split(",").every(isDrawable) ?? true;
    form.querySelector(`[data-preset="${at}"]`)?.toggleAttribute("hidden", !isOffered);
  }
}
