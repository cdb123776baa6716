// The control `share`: saves or copies what is on screen, where there is no lesson page to do it.

import { copy, download, MESSAGES, whileBusy } from "./delivery";
import { FILES, fileName, ownScript, TooLarge, toElement, toLink } from "./exports";
import { internalApi, UPDATE } from "./internal-api";
import type { Words } from "./language";
import type { PointAttentionElement } from "./types";

const STORED_SITE = "point-attention:site";
/** Empty for a script that is written into the page, as a notebook's is. */
const scriptUrl = (globalThis.document?.currentScript as HTMLScriptElement | null)?.src;

/** Stores `site` if given, and returns the stored one. Where storage is forbidden, there is none. */
function storedSite(site?: string): string | null {
  try {
    if (site) localStorage.setItem(STORED_SITE, site);
    return localStorage.getItem(STORED_SITE);
  } catch {
    return null;
  }
}

/** Completes a typed address. People leave out the scheme, and a folder's last slash. */
function siteFrom(text: string): string | undefined {
  const address = /^(https?|file):/.test(text) ? text : `https://${text}`;
  try {
    const url = new URL(address);
    // Chromium escapes the spaces in a host, where other browsers refuse them.
    if (url.host.includes("%")) return undefined;
    if (!/(\/|\.html?|\.m?js)$/.test(url.pathname)) url.pathname += "/";
    return url.href;
  } catch {
    return undefined;
  }
}

export class Share {
  /** Kept here, since the box is made anew with the markup. */
  #isHeadOnly = false;

  constructor(
    private readonly figure: PointAttentionElement,
    private readonly root: HTMLElement,
  ) {}

  /** Listens on the root, since the markup is rebuilt when the language or the controls change. */
  watch(signal: AbortSignal): void {
    this.root.addEventListener("click", this.#onClick, { signal });
    this.root.addEventListener("keydown", this.#onKey, { signal });
    this.root.addEventListener("change", this.#onChange, { signal });
    this.figure.addEventListener(UPDATE, this.#onUpdate, { signal });
  }

  readonly #onClick = ({ target }: Event): void => {
    const button = (target as Element).closest<HTMLElement>("[data-shares]");
    if (button) void whileBusy(button, () => this.#share(button.dataset.shares ?? ""));
    else if ((target as Element).closest(".share summary")) this.#prepare();
  };

  readonly #onKey = ({ target, key }: KeyboardEvent): void => {
    if (key === "Enter" && (target as Element).matches(".site input")) void this.#share("link");
  };

  readonly #onChange = ({ target }: Event): void => {
    if (!(target as Element).matches(".head-only input")) return;
    this.#isHeadOnly = (target as HTMLInputElement).checked;
    this.#onUpdate();
  };

  readonly #onUpdate = (): void => {
    const output = this.root.querySelector<HTMLElement>(".share textarea");
    if (output && !output.hidden) this.#say([MESSAGES.outdated]);
    output?.toggleAttribute("hidden", true);
  };

  #part<T extends HTMLElement>(selector: string): T {
    return this.root.querySelector(`.share ${selector}`) as T;
  }

  #prepare(): void {
    this.#part(".head-only").hidden = !internalApi(this.figure).authoring().hasOtherHeads;
    this.#part<HTMLInputElement>(".head-only input").checked = this.#isHeadOnly;
    this.#part("[data-shares=html]").hidden = !ownScript();
    const site = this.#part<HTMLInputElement>(".site input");
    site.value ||= this.figure.dataset.site || scriptUrl || storedSite() || "";
  }

  #say(sentences: Words[]): void {
    const isChinese = this.root.matches(":lang(zh)");
    const texts = sentences.map((words) => words[isChinese ? 1 : 0]);
    this.#part(".outcome").textContent = texts.join(isChinese ? "" : " ");
  }

  async #share(form: string): Promise<void> {
    const field = this.#part<HTMLInputElement>(".site input");
    const output = this.#part<HTMLTextAreaElement>("textarea");
    const isHeadOnly = this.#isHeadOnly;
    const lang = this.root.matches(":lang(zh)") ? "zh-TW" : "en";
    const source = { figure: this.figure, site: siteFrom(field.value.trim()), lang, isHeadOnly };
    output.hidden = true;
    this.#say([]);
    try {
      if (form in FILES) return download(fileName(this.figure, form), await FILES[form](source));
      if (form === "element" && (source.site || ownScript())) {
        return this.#say(await copy(form, await toElement(source), output));
      }
      this.#part(".site").hidden = false;
      if (!source.site) {
        this.#say([MESSAGES.needsSite]);
        this.#part(".outcome").scrollIntoView({ block: "nearest" });
        return field.focus();
      }
      storedSite(source.site);
      this.#say(await copy(form, await toLink({ ...source, site: source.site }), output));
    } catch (error) {
      const { message } = error as Error;
      this.#say([error instanceof TooLarge ? MESSAGES[error.what] : [message, message]]);
    }
  }
}
