// The "predict, then try" buttons. Each starts from its figure's own attributes.

import type { PointAttentionElement, SettingChanges } from "../element/types";

/** These are the reader's, or the author panel's, and no part of an experiment. */
const KEPT = ["yaw", "pitch", "panels", "controls", "lang", "theme"];
/** Only "Start over" undoes these. */
const TRAINING = ["trained", "seed", "room"];

async function runExperiment(figure: PointAttentionElement, button: HTMLElement): Promise<void> {
  await figure.ready;
  const kept = button.dataset.try ? [...KEPT, ...TRAINING] : KEPT;
  const names = Object.keys(figure.getSettings()).filter((name) => !kept.includes(name));
  const changes: SettingChanges = Object.fromEntries([
    ...names.map((name) => [name, figure.getAttribute(name)]),
    ...new URLSearchParams(button.dataset.try),
  ]);
  const drawn = figure.set(changes);
  // On a phone a figure is taller than the screen, and the result may be at its far end.
  const result = figure.shadowRoot?.querySelector(button.parentElement?.dataset.result ?? "*");
  (figure.offsetHeight < innerHeight ? figure : result)?.scrollIntoView({ block: "nearest" });
  await drawn;
}

export function startTries(): void {
  document.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>("[data-try]");
    const figure = button?.closest("section")?.querySelector("point-attention");
    if (button && figure) void runExperiment(figure, button);
  });
}
