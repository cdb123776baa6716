// The "use this figure" panel. A page has one, which moves under the figure whose button is pressed.

import { copy, download, MESSAGES, whileBusy } from "../element/delivery";
import {
  type ExportSource,
  FILES,
  fileName,
  TooLarge,
  toElement,
  toLink,
} from "../element/exports";
import { internalApi, UPDATE } from "../element/internal-api";
import type { PointAttentionElement, SettingChanges } from "../element/types";
import formMarkup from "./author.html";
import { inBoth, PRESETS, showChoices } from "./author-choices";
import { toIframe } from "./iframe";
import { AUTHORED } from "./links";
import { hasNumpy, toNumpy } from "./numpy";
import { onAttribute } from "./on-attribute";

type Figure = PointAttentionElement;

/** Exports point to the other files of dist/, which lie beside this script. */
const site = (document.currentScript as HTMLScriptElement).src;
const isPublished = !/^(file:|https?:\/\/(localhost|127\.|\[::1\]))/.test(site);

const COPIES: Record<
  string,
  (source: ExportSource & { site: string }) => string | Promise<string>
> = {
  link: toLink,
  element: toElement,
  iframe: toIframe,
  numpy: ({ figure }) => toNumpy(figure),
};

class AuthorPanel {
  readonly #form = document.getElementById("author") as HTMLFormElement;
  readonly #status = this.#form.querySelector("[role=status]") as HTMLElement;
  readonly #output = this.#form.querySelector("textarea") as HTMLTextAreaElement;
  readonly #headOnly = this.#form.querySelector(".head-only input") as HTMLInputElement;
  #figure?: Figure;
  #opener?: Element;
  #hasCopied = false;

  constructor() {
    this.#form.querySelector(".unpublished")?.toggleAttribute("hidden", isPublished);
    this.#form.addEventListener("change", ({ target }) => {
      if (target === this.#headOnly) return this.#onUpdate();
      const { name } = target as HTMLInputElement;
      const ticked = new FormData(this.#form).getAll(name).join(",");
      void this.#run((figure) =>
        this.#applySettings(figure, { [name.replace("use-", "")]: ticked }),
      );
    });
    this.#form.addEventListener("click", ({ target }) => {
      const button = (target as Element).closest("button");
      if (button) void whileBusy(button, () => this.#run((it) => this.#onButton(it, button)));
    });
    onAttribute(document.documentElement, "lang", this.#onUpdate);
  }

  async toggle(figure: Figure, opener: Element): Promise<void> {
    this.#figure?.removeEventListener(UPDATE, this.#onUpdate);
    this.#opener?.setAttribute("aria-expanded", "false");
    this.#form.hidden = this.#opener === opener;
    [this.#opener, this.#figure] = this.#form.hidden ? [] : [opener, figure];
    this.#opener?.setAttribute("aria-expanded", "true");
    this.#figure?.addEventListener(UPDATE, this.#onUpdate);
    opener.after(this.#form);
    await this.#run(() => figure.ready);
    this.#form.scrollIntoView({ block: "nearest" });
  }

  readonly #onUpdate = (): void => {
    if (this.#hasCopied) {
      this.#clearCopy();
      this.#showStatus("outdated");
    }
    this.#updateChoices();
  };

  #clearCopy(): void {
    this.#output.hidden = true;
    this.#output.value = "";
    this.#hasCopied = false;
  }

  #showStatus(what: keyof typeof MESSAGES): void {
    this.#status.innerHTML = inBoth(MESSAGES[what]);
  }

  #updateChoices(): void {
    const figure = this.#figure;
    if (!figure) return;
    const authoring = internalApi(figure).authoring();
    showChoices(this.#form, figure.getSettings(), authoring);
    this.#headOnly.closest("fieldset")?.toggleAttribute("hidden", !authoring.hasOtherHeads);
    this.#form
      .querySelector("[value=npz]")
      ?.toggleAttribute("hidden", figure.weightsToNPZ() === null);
    this.#form.querySelector("[value=numpy]")?.toggleAttribute("hidden", !hasNumpy(figure));
  }

  /** Runs an action on the figure, and shows any error in the status line. */
  async #run(act: (figure: Figure) => Promise<void>): Promise<void> {
    if (!this.#figure) return;
    this.#status.textContent = "";
    this.#clearCopy();
    try {
      await act(this.#figure);
    } catch (error) {
      if (error instanceof TooLarge) this.#showStatus(error.what);
      else this.#status.textContent = (error as Error).message;
    }
    this.#updateChoices();
    if (this.#status.hasChildNodes()) this.#status.scrollIntoView({ block: "nearest" });
  }

  async #applySettings(figure: Figure, changes: SettingChanges): Promise<void> {
    const before = this.#form.getBoundingClientRect().top;
    await internalApi(figure).choose(changes);
    // The figure above has changed its height, and the boxes should stay under the pointer.
    scrollBy(0, this.#form.getBoundingClientRect().top - before);
    figure.dispatchEvent(new Event(AUTHORED));
  }

  async #onButton(figure: Figure, { value, dataset }: HTMLButtonElement): Promise<void> {
    const isHeadOnly = this.#headOnly.checked && internalApi(figure).authoring().hasOtherHeads;
    const source = { figure, lang: document.documentElement.lang, site, isHeadOnly };
    if (value in COPIES) {
      const text = await COPIES[value](source);
      await this.#copy(value, text);
      if (value === "numpy") void this.#outdateAfterTraining(figure, text);
      return;
    }
    if (value in FILES) return download(fileName(figure, value), await FILES[value](source));
    const fromMarkup = {
      panels: figure.getAttribute("panels"),
      controls: figure.getAttribute("controls"),
    };
    return this.#applySettings(figure, PRESETS[Number(dataset.preset)][1] ?? fromMarkup);
  }

  async #copy(form: string, text: string): Promise<void> {
    this.#hasCopied = true;
    this.#status.innerHTML = (await copy(form, text, this.#output)).map(inBoth).join(" ");
  }

  /** NumPy has the numbers of this moment, where a link has the step that training will reach. */
  async #outdateAfterTraining(figure: Figure, code: string): Promise<void> {
    await figure.set({});
    if (this.#output.value === code && toNumpy(figure) !== code) this.#onUpdate();
  }
}

export function startAuthoring(): void {
  document.querySelector("main")?.insertAdjacentHTML("beforeend", formMarkup);
  const panel = new AuthorPanel();
  for (const figure of document.querySelectorAll("point-attention")) {
    const opener = document.createElement("button");
    opener.className = "use";
    opener.innerHTML = inBoth(["Use this figure", "使用這張圖"]);
    opener.setAttribute("aria-expanded", "false");
    opener.addEventListener("click", () => panel.toggle(figure, opener));
    figure.after(opener);
  }
}
