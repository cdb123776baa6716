// The "predict, then try" buttons. Each starts from its figure's own attributes.

import type { PointAttentionElement, SettingChanges } from "../element/types";

/** These are the reader's, or the author panel's, and no part of an experiment. */
const KEPT = ["yaw", "pitch", "panels", "controls", "lang", "theme"];

async function runExperiment(figure: PointAttentionElement, experiment: string): Promise<void> {
  await figure.ready;
  const names = Object.keys(figure.snapshot().settings).filter((name) => !KEPT.includes(name));
  const changes: SettingChanges = Object.fromEntries([
    ...names.map((name) => [name, figure.getAttribute(name)]),
    ...new URLSearchParams(experiment),
  ]);
  figure.scrollIntoView({ block: "nearest" });
  await figure.set(changes);
}

export function startTries(): void {
  document.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>("[data-try]");
    const figure = button?.closest("section")?.querySelector("point-attention");
    if (button && figure) void runExperiment(figure, button.dataset.try ?? "");
  });
}
