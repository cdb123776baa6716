// The presets, and the boxes for panels and controls, as they suit one figure.

import type { Authoring, MenuItem } from "../element/internal-api";
import type { Words } from "../element/language";
import type { Settings } from "../element/types";

/** `null` stands for the panels and the controls that the page gave the figure. */
export const PRESETS: [words: Words, changes: { panels?: string; controls: string } | null][] = [
  [["As on this page", "和本頁相同"], null],
  [["Shape and output", "形狀與輸出"], { panels: "cloud,output", controls: "query,temperature" }],
  [
    ["Heatmap and row", "Heatmap 與其中一列"],
    { panels: "heatmap,row", controls: "query,temperature" },
  ],
  [["Step by step", "逐步計算"], { panels: "steps", controls: "query,temperature" }],
  [["Shuffle test", "重排測試"], { panels: "shuffle", controls: "shuffle,forget" }],
  [["No controls", "不含控制項"], { controls: "none" }],
];

export const inBoth = ([english, chinese]: Words): string =>
  `<span lang="en">${english}</span><span lang="zh-TW">${chinese}</span>`;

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
