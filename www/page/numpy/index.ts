// NumPy that prints what a figure's panels show. It holds numbers only, never users' text.

import { backstage } from "../../element/backstage";
import type { PointAttentionElement, Settings } from "../../element/types";
import { Layer } from "./layer";
import { fromModel } from "./model";
import { isOfHead, printsOf } from "./prints";

function showsPredictions({ model, panels, rivals }: Settings): boolean {
  const shown = panels.split(",");
  return (
    shown.includes("predictions") || (shown.includes("race") && rivals.split(",").includes(model))
  );
}

/** Training curves, timings and random samples cannot be had from a few lines. */
export const hasNumpy = (settings: Settings): boolean =>
  showsPredictions(settings) || settings.panels.split(",").some(isOfHead);

export function toNumpy(figure: PointAttentionElement): string {
  const state = figure.snapshot();
  const { other, cross, sample } = backstage(figure).authoring();
  const ofHead = (): string[] => {
    const layer = new Layer(state, backstage(figure).ingredients(), cross);
    return [layer.data(), layer.functions(), ...printsOf(layer, other)];
  };
  const parts = state.learning && showsPredictions(state.settings) ? fromModel(state) : ofHead();
  const remark = sample ? `# ${sample}\n` : "";
  return `${remark}import numpy as np\n\n${parts.join("\n\n")}\n`;
}
