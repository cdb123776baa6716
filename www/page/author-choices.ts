// The presets, and the boxes for panels and controls, as they suit one figure.

import type { Authoring } from "../element/backstage";
import type { Settings } from "../element/types";
import { CONTROLS, inBoth, type Names, PRESETS } from "./author-words";

const box = (setting: string, name: string, words: Names[string]): string =>
  `<label><input type="checkbox" name="use-${setting}" value="${name}"> ${inBoth(words)}</label>`;

function fill(form: HTMLFormElement, panels: Authoring["panels"]): void {
  const lists = {
    presets: PRESETS.map(
      ([words], at) => `<button type="button" data-preset="${at}">${inBoth(words)}</button>`,
    ),
    panels: panels.map(({ name, words }) => box("panels", name, words)),
    controls: Object.entries(CONTROLS).map(([name, words]) => box("controls", name, words)),
  };
  for (const [name, items] of Object.entries(lists)) {
    form.querySelector(`[data-lists=${name}]`)?.insertAdjacentHTML("beforeend", items.join(""));
  }
}

/** Offers only what this figure can draw. */
export function showChoices(
  form: HTMLFormElement,
  settings: Settings,
  { panels }: Authoring,
): void {
  if (!form.querySelector("input")) fill(form, panels);
  const isDrawable = (name: string): boolean =>
    panels.some((it) => it.name === name && it.drawable);
  for (const box of form.querySelectorAll("input")) {
    const isPanel = box.name === "use-panels";
    box.checked = (isPanel ? settings.panels : settings.controls).split(",").includes(box.value);
    box.parentElement?.toggleAttribute("hidden", isPanel && !isDrawable(box.value));
  }
  for (const [at, [, changes]] of PRESETS.entries()) {
    const isOffered = changes?.panels?.split(",").every(isDrawable) ?? true;
    form.querySelector(`[data-preset="${at}"]`)?.toggleAttribute("hidden", !isOffered);
  }
}
