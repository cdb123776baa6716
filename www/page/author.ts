// The "use this figure" panel. There is one, and it moves under whichever figure is asked for.

import { authoring } from "../element/authoring";
import type { PointAttentionElement } from "../element/types";
import formMarkup from "./author.html";
import { CONTROLS, type Names } from "./author-names";
import {
  isPublished,
  MAX_LINKED_POINTS,
  TooLarge,
  toElement,
  toIframe,
  toLink,
  toPage,
  toPng,
} from "./exports";
import { toNumpy } from "./numpy";

type Figure = PointAttentionElement;

const COPIES: Record<string, (figure: Figure) => string> = {
  link: toLink,
  element: toElement,
  iframe: toIframe,
  numpy: (figure) => toNumpy(figure.snapshot()),
};

const DOWNLOADS: Record<string, (figure: Figure) => Blob | Promise<Blob>> = {
  html: (figure) => new Blob([toPage(figure)], { type: "text/html" }),
  svg: (figure) => new Blob([figure.toSVG()], { type: "image/svg+xml" }),
  png: toPng,
  npz: (figure) => new Blob([figure.weightsToNPZ()?.slice() ?? ""]),
};

const MESSAGES = {
  copied: ["Copied.", "已複製。"],
  selected: ["Selected below. Copy it from there.", "已在下方選取，請自行複製。"],
  arraysInLink: [
    "These arrays are too large for a link. Take the element or the HTML file.",
    "這些陣列太大，放不進連結；請改用元素或 HTML 檔。",
  ],
  arraysInPage: [
    "These arrays are too large to go inside a page. Save them with np.savez_compressed, and give the file as src.",
    "這些陣列太大，放不進網頁；請用 np.savez_compressed 存檔，再以 src 指定。",
  ],
  pointsInLink: [
    `A link holds up to ${MAX_LINKED_POINTS} points of your own cloud. Show fewer, or take the element or the HTML file.`,
    `連結最多只能帶 ${MAX_LINKED_POINTS} 個自己的點。請減少點數，或改用元素、HTML 檔。`,
  ],
} satisfies Names;

const inBoth = ([english, chinese]: Names[string]): string =>
  `<span lang="en">${english}</span><span lang="zh-TW">${chinese}</span>`;

function download(blob: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

class AuthorPanel {
  readonly #form = document.getElementById("author") as HTMLFormElement;
  readonly #status = this.#form.querySelector("[role=status]") as HTMLElement;
  readonly #output = this.#form.querySelector("textarea") as HTMLTextAreaElement;
  #figure?: Figure;
  #opener?: Element;

  constructor(onChange: () => void) {
    this.#form.querySelector(".unpublished")?.toggleAttribute("hidden", isPublished);
    this.#form.addEventListener("change", ({ target }) => {
      void this.#attempt((figure) => this.#tick(figure, target as HTMLInputElement)).then(onChange);
    });
    this.#form.addEventListener("click", ({ target }) => {
      const form = (target as Element).closest("button")?.value;
      if (form) void this.#attempt((figure) => this.#take(figure, form));
    });
  }

  toggle(figure: Figure, opener: Element): void {
    this.#opener?.setAttribute("aria-expanded", "false");
    this.#form.hidden = this.#opener === opener;
    this.#opener = this.#form.hidden ? undefined : opener;
    this.#opener?.setAttribute("aria-expanded", "true");
    this.#figure = figure;
    opener.after(this.#form);
    void this.#attempt(() => figure.ready);
  }

  #list(setting: string, entries: [name: string, words: Names[string]][]): void {
    const fieldset = this.#form.querySelector(`[data-lists=${setting}]`);
    if (fieldset?.querySelector("input")) return;
    const box = ([name, words]: [string, Names[string]]): string =>
      `<label><input type="checkbox" name="use-${setting}" value="${name}"> ${inBoth(words)}</label>`;
    fieldset?.insertAdjacentHTML("beforeend", entries.map(box).join(""));
  }

  /** Offers only the panels that this figure can draw. */
  #offer(figure: Figure): void {
    const { panels } = authoring(figure);
    this.#list(
      "panels",
      panels.map(({ name, words }) => [name, words]),
    );
    this.#list("controls", Object.entries(CONTROLS));
    for (const { name, drawable } of panels) {
      const box = this.#form.querySelector(`[name=use-panels][value=${name}]`);
      box?.parentElement?.toggleAttribute("hidden", !drawable);
    }
  }

  async #attempt(act: (figure: Figure) => Promise<void>): Promise<void> {
    if (!this.#figure) return;
    this.#status.textContent = "";
    this.#output.hidden = true;
    try {
      await act(this.#figure);
    } catch (error) {
      if (error instanceof TooLarge) this.#status.innerHTML = inBoth(MESSAGES[error.what]);
      else this.#status.textContent = (error as Error).message;
    }
    this.#offer(this.#figure);
    const { panels, controls } = this.#figure.getSettings();
    const hasModel = this.#figure.weightsToNPZ() !== null;
    // The snippet recomputes a model's predictions or the query's row, and these show neither.
    const showsRow = hasModel || !/^(variance|scaling|race|curves|cost|,)+$/.test(panels);
    this.#form.querySelector("[value=npz]")?.toggleAttribute("hidden", !hasModel);
    this.#form.querySelector("[value=numpy]")?.toggleAttribute("hidden", !showsRow);
    for (const box of this.#form.querySelectorAll("input")) {
      box.checked = (box.name === "use-panels" ? panels : controls).split(",").includes(box.value);
    }
  }

  async #tick(figure: Figure, { name }: HTMLInputElement): Promise<void> {
    const ticked = new FormData(this.#form).getAll(name).join(",");
    const before = this.#form.getBoundingClientRect().top;
    await figure.set({ [name.replace("use-", "")]: ticked });
    // The figure above has changed its height, and the boxes should stay under the pointer.
    scrollBy(0, this.#form.getBoundingClientRect().top - before);
  }

  async #take(figure: Figure, form: string): Promise<void> {
    if (form in DOWNLOADS)
      return download(await DOWNLOADS[form](figure), `point-attention.${form}`);
    this.#output.value = COPIES[form](figure);
    this.#output.hidden = false;
    try {
      await navigator.clipboard.writeText(this.#output.value);
      this.#status.innerHTML = inBoth(MESSAGES.copied);
    } catch {
      this.#output.select();
      this.#status.innerHTML = inBoth(MESSAGES.selected);
    }
  }
}

export function startAuthoring(onChange: () => void): void {
  document.querySelector("main")?.insertAdjacentHTML("beforeend", formMarkup);
  const panel = new AuthorPanel(onChange);
  for (const figure of document.querySelectorAll("point-attention")) {
    const opener = document.createElement("button");
    opener.className = "use";
    opener.innerHTML = inBoth(["Use this figure", "使用這張圖"]);
    opener.setAttribute("aria-expanded", "false");
    opener.addEventListener("click", () => panel.toggle(figure, opener));
    figure.after(opener);
  }
}
