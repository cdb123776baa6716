// Buttons in an author's prose: `<button data-try="query=back&temperature=0.5">`.

import { internalApi } from "./internal-api";
import type { PointAttentionElement } from "./types";

export const TRIES = Symbol("tries");

type Steps = [name: string, value: string][];

export interface Triable extends PointAttentionElement {
  [TRIES](): { press(steps: Steps): void; isOn(steps: Steps): boolean | undefined } | undefined;
}

const REFRESH_MILLISECONDS = 100;

function stepsOf({ dataset }: HTMLElement): Steps {
  // In a query string, a plus would be a space.
  return [...new URLSearchParams(dataset.try?.replaceAll("+=", "%2B="))];
}

/**
 * The one that `data-for` names, or that holds the button, as in a lesson's full screen. Else, in
 * the smallest part of the page that has any, the next.
 */
function figureOf(button: HTMLElement): Triable | undefined {
  const id = button.closest<HTMLElement>("[data-for]")?.dataset.for;
  if (id) return document.querySelector<Triable>(`point-attention#${CSS.escape(id)}`) ?? undefined;
  const holder = button.closest<Triable>("point-attention");
  if (holder) return holder;
  let part = button.parentElement;
  while (part && !part.querySelector("point-attention")) part = part.parentElement;
  const figures = [...(part?.querySelectorAll<Triable>("point-attention") ?? [])];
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

/**
 * All of the figure, or on a phone the parts that `data-result` names, so that the button stays.
 * One smooth scroll cancels another, so the part farthest from the button stands for them all.
 */
function effectOf(button: HTMLElement, figure: Triable): Element | undefined {
  const selector = button.closest<HTMLElement>("[data-result]")?.dataset.result;
  const { top } = (selector ? button : figure).getBoundingClientRect();
  const reach = (it: Element): number => it.getBoundingClientRect().bottom - top;
  if (reach(figure) < innerHeight) return figure;
  const parts = (selector && figure.shadowRoot?.querySelectorAll(selector)) || [];
  return [...parts].sort((a, b) => reach(b) - reach(a))[0];
}

async function press(button: HTMLElement, figure: Triable): Promise<void> {
  await figure.ready;
  figure[TRIES]()?.press(stepsOf(button));
  refresh(new Set([figure]));
  // Drawing settles the figure's height. Waiting for it would let a shuffle play out of sight.
  void internalApi(figure).drawn();
  effectOf(button, figure)?.scrollIntoView({ block: "nearest" });
}

export function startTries(): void {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest<HTMLElement>("button[data-try]");
    const figure = button && figureOf(button);
    if (figure) void press(button, figure);
  });
}
