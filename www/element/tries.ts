// Buttons in a figure or in an author's prose: `<button data-try="query=back&temperature=0.5">`.

import type { PointAttentionElement } from "./types";

export const TRIES = Symbol("tries");

type Steps = [name: string, value: string][];

export interface FigureWithTries extends PointAttentionElement {
  [TRIES](): { press(steps: Steps): void; isOn(steps: Steps): boolean | undefined } | undefined;
}

const REFRESH_MILLISECONDS = 100;

/** In a query string, the plus of `+=` or of `1e+3` would be a space. */
const encodePlus = (text: string): string => text.replace("+", "%2B");

function stepsOf({ dataset }: HTMLElement): Steps {
  return [...new URLSearchParams(dataset.try?.replace(/\+=|\de\+/g, encodePlus))];
}

/**
 * A button's figure: the one that `data-for` names, or that holds the button. Otherwise it is the
 * next figure, or else the last, within the button's nearest ancestor that has any.
 */
function figureOf(button: HTMLElement): FigureWithTries | undefined {
  const id = button.closest<HTMLElement>("[data-for]")?.dataset.for;
  if (id)
    return (
      document.querySelector<FigureWithTries>(`point-attention#${CSS.escape(id)}`) ?? undefined
    );
  const holder = button.closest<FigureWithTries>("point-attention");
  if (holder) return holder;
  let part = button.parentElement;
  while (part && !part.querySelector("point-attention")) part = part.parentElement;
  const figures = [...(part?.querySelectorAll<FigureWithTries>("point-attention") ?? [])];
  const follows = (it: Element): number =>
    button.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_FOLLOWING;
  return figures.find(follows) ?? figures.at(-1);
}

function refresh(figures: Set<Element>): void {
  for (const button of document.querySelectorAll<HTMLElement>("button[data-try]")) {
    const figure = figureOf(button);
    const isOn = figure && figures.has(figure) ? figure[TRIES]()?.isOn(stepsOf(button)) : undefined;
    if (isOn !== undefined && button.getAttribute("aria-pressed") !== String(isOn)) {
      button.setAttribute("aria-pressed", String(isOn));
    }
  }
}

const changed = new Set<Element>();

export function refreshTriesSoon(figure: Element): void {
  if (changed.size === 0) {
    setTimeout(() => {
      refresh(changed);
      changed.clear();
    }, REFRESH_MILLISECONDS);
  }
  changed.add(figure);
}

async function press(button: HTMLElement, figure: FigureWithTries): Promise<void> {
  await figure.ready;
  figure[TRIES]()?.press(stepsOf(button));
  refresh(new Set([figure]));
  // A scroll takes a button in the prose from under the finger, so it is the last resort.
  const { top, bottom } = figure.getBoundingClientRect();
  if (bottom < 0 || top > innerHeight) figure.scrollIntoView({ block: "nearest" });
}

/** With `src` made absolute, since a copy stands elsewhere. */
function portableSteps({ dataset }: HTMLElement): string {
  return (dataset.try ?? "").replace(/(?<=(^|&)src:?=)[^&]+/, (encoded) => {
    const src = new URLSearchParams(`src=${encoded}`).get("src") ?? "";
    return encodeURIComponent(new URL(src, document.baseURI).href);
  });
}

/**
 * A figure's own try buttons for a copy, as the words that they show and their steps. Those that
 * name a setting that is `fixed` in the copy's data are left out.
 */
export function triesOf(figure: Element, fixed: string[] = []): [label: string, steps: string][] {
  const isFixed = ([name]: Steps[number]): boolean => fixed.includes(name.replace(/\W+$/, ""));
  const buttons = figure.querySelectorAll<HTMLElement>(":scope > [slot=tries][data-try]");
  const shown = [...buttons].filter((it) => it.offsetWidth > 0 && !stepsOf(it).some(isFixed));
  // biome-ignore lint/performance/useDomNodeTextContent: a lesson hides its other language
  return shown.map((it) => [it.innerText.trim(), portableSteps(it)]);
}

export function startTries(): void {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest<HTMLElement>("button[data-try]");
    const figure = button && figureOf(button);
    if (figure) void press(button, figure);
  });
}
