// NumPy that prints what a figure's panels show. The mathematics is in the Python files; this
// file gathers the figure's values for them. They are numbers and settings, never users' text.

import { TooLarge } from "../../element/exports";
import { internalApi } from "../../element/internal-api";
import type { PointAttentionElement, Settings, Snapshot } from "../../element/types";
import head from "./head.py";
import model from "./model.py";
import { fill, type Values } from "./template";

/** Panels that show no head. Curves, timings and random samples cannot be had from a few lines. */
const WITHOUT_HEAD = ["predictions", "race", "curves", "positions", "cost", "variance", "scaling"];
/** The sections of head.py for panels that show more than the query's row. */
const SECTIONS: Record<string, string[]> = {
  output: ["output"],
  hand: ["output"],
  steps: ["steps", "output"],
  compare: ["compare"],
  outputs: ["outputs"],
  heads: ["heads"],
  pair: ["pair"],
  shuffle: ["marked", "gaps"],
  pool: ["row", "gaps"],
};
/** The panels that show a row or a column, as `direction` says. */
const SHADED = ["text", "links", "image", "cloud"];
/** The figure's shuffle test compares about this many weights. */
const COMPARED_WEIGHTS = 2 ** 17;

const headPanels = ({ panels }: Settings): string[] =>
  panels.split(",").filter((panel) => panel !== "none" && !WITHOUT_HEAD.includes(panel));

function showsPredictions({ scene, model, panels, rivals }: Settings): boolean {
  const shown = panels.split(",");
  const races = scene === "sentence" || rivals.split(",").includes(model);
  return shown.includes("predictions") || (shown.includes("race") && races);
}

export function hasNumpy(figure: PointAttentionElement): boolean {
  const settings = figure.getSettings();
  const showsHead = headPanels(settings).length > 0 && internalApi(figure).authoring().isOneHead;
  return showsPredictions(settings) || showsHead;
}

function modelValues(figure: PointAttentionElement, { settings, points }: Snapshot): Values {
  const { words, positions } = internalApi(figure).exportData();
  const has_words = words.length > 0;
  const model = settings.model === "none" ? "attention" : settings.model;
  const classes = has_words ? ["doer", "receiver", "other"] : ["leg", "seat", "back"];
  const uses_softmax = model === "attention" || model === "induced";
  return { ...settings, model, points, has_words, words, positions, classes, uses_softmax };
}

function printedSections(settings: Settings, hasValues: boolean, ownArrays: boolean): Values {
  const sectionsOf = (panel: string): string[] =>
    SECTIONS[panel] ?? [SHADED.includes(panel) ? settings.direction : "row"];
  const wanted = headPanels(settings).flatMap(sectionsOf);
  const prints = (section: string): boolean => wanted.includes(section);
  return {
    ...Object.fromEntries(
      Object.values(SECTIONS)
        .flat()
        .map((section) => [`prints_${section}`, prints(section)]),
    ),
    prints_column: prints("column"),
    prints_output: prints("output") && hasValues,
    prints_gaps: prints("gaps") && !ownArrays,
    // Beside an output, the row's hundreds of numbers would bury the result.
    prints_row: prints("output") ? !hasValues : prints("row"),
  };
}

function headValues(figure: PointAttentionElement, state: Snapshot): Values {
  const { settings, ids, features, points, wq, wk, wv } = state;
  const data = internalApi(figure).exportData();
  const { cross, ownArrays } = internalApi(figure).authoring();
  const inOriginalOrder = (rows: number[][]): number[][] => {
    const original: number[][] = [];
    for (const [slot, point] of data.listed.entries()) original[point] = rows[slot];
    return original;
  };
  const numbers = (text: string): number[] => text.split(",").map(Number);
  const hasRules = features.length > 0;
  const hasValues = hasRules || data.v !== null;
  const isProbe = state.query === null;
  const queryCount = (data.q ?? data.weights ?? ids).length;
  return {
    ...settings,
    ...data,
    ...printedSections(settings, hasValues, ownArrays),
    wq,
    wk,
    wv,
    points: hasRules && settings.scene !== "three" ? inOriginalOrder(points) : null,
    features: hasRules ? inOriginalOrder(features) : null,
    probe: isProbe ? numbers(settings.probe) : null,
    arrow: settings.arrow === "auto" ? null : numbers(settings.arrow),
    turn: hasRules ? settings.turn : 0,
    query_count: queryCount,
    key_count: ids.length,
    has_q: data.weights === null,
    has_values: hasValues,
    is_shuffled: settings.shuffle !== 0,
    is_cross: cross,
    has_scale: data.scale !== null,
    may_be_empty: ownArrays || cross,
    keeps_sums: data.weights !== null && settings.weighting !== "signed",
    uses_positions: data.mask !== null || settings.extra !== "none",
    uses_softmax: settings.weighting !== "signed",
    compares_all_rows: !isProbe && queryCount * ids.length <= COMPARED_WEIGHTS,
  };
}

export function toNumpy(figure: PointAttentionElement): string {
  const { sample, fitsSnippet } = internalApi(figure).authoring();
  if (!fitsSnippet && !showsPredictions(figure.getSettings())) throw new TooLarge("headInNumpy");
  const state = figure.snapshot();
  const code =
    state.learning && showsPredictions(state.settings)
      ? fill(model, modelValues(figure, state))
      : fill(head, headValues(figure, state));
  return sample ? `# ${sample}\n${code}` : code;
}
