// The element subclass, which Rust cannot write. Its behaviour is in src/web.

import { styles } from "#assets";
import { Mounted, Restored } from "#bindings";
import { Box } from "./box";
import { asBytes } from "./bytes";
import { Dock } from "./dock";
import { FullScreen } from "./full-screen";
import { showGuesses, startGuesses } from "./guesses";
import { INTERNAL_API, type InternalApi, UPDATE } from "./internal-api";
import { languageAround } from "./language";
import { assertRunning, failures, ready, status } from "./module";
import { enqueue } from "./mount-queue";
import { NotebookKeys } from "./notebook-keys";
import { toRows } from "./rows";
import { Share } from "./share";
import { Slide } from "./slide";
import { refreshTriesSoon, startTries, TRIES } from "./tries";
import type {
  AttentionArrays,
  FileData,
  PointAttentionElement,
  SettingChanges,
  Settings,
  Snapshot,
} from "./types";

const FAILURES = {
  blocked: {
    en: "This figure needs WebAssembly with SIMD, which this browser lacks or this page’s content security policy blocks (it must allow 'wasm-unsafe-eval').",
    "zh-TW":
      "這張圖需要支援 SIMD 的 WebAssembly，但瀏覽器不支援，或是被網頁的內容安全政策擋下（需要允許 'wasm-unsafe-eval'）。",
  },
  trapped: {
    en: "This figure’s WebAssembly stopped on an internal error. Reload the page to start it again.",
    "zh-TW": "這張圖的 WebAssembly 因內部錯誤而停止，請重新整理網頁。",
  },
};

const sheets = new WeakMap<Window, CSSStyleSheet>();

/** A constructed sheet needs no 'unsafe-inline'. It serves all the figures of one window alone. */
function sheetFor(view: Window & typeof globalThis): CSSStyleSheet {
  const known = sheets.get(view);
  if (known) return known;
  const sheet = new view.CSSStyleSheet();
  sheet.replaceSync(styles);
  sheets.set(view, sheet);
  return sheet;
}

export function defineElement(): void {
  // An element's children are not there yet while the parser is still at its start tag.
  const parsed = new Promise<unknown>((resolve) => {
    if (document.readyState !== "loading") resolve(undefined);
    else document.addEventListener("readystatechange", resolve, { once: true });
  });
  let hasStarted = false;
  const started = Promise.allSettled([ready, parsed]).then(() => {
    hasStarted = true;
    showGuesses();
  });

  class Figure extends HTMLElement implements PointAttentionElement {
    readonly #root = document.createElement("div");
    readonly #box = new Box(this, this.#root);
    readonly #parts = [
      this.#box,
      new Dock(this, this.#root),
      new FullScreen(this, this.#root),
      new NotebookKeys(this),
      new Share(this, this.#root),
      new Slide(this, this.#root),
    ];
    /** Calls of `set` and `load` that have not ended. A removed figure lives until they have. */
    readonly #pending = new Set<Promise<unknown>>();
    #mounted?: Mounted;
    #saved?: Uint8Array;
    #copies = 0;
    #ready?: Promise<void>;
    /** Aborted when the element leaves the page, which removes the listeners that it has added. */
    #connection?: AbortController;

    constructor() {
      super();
      const frame = Object.assign(document.createElement("div"), { className: "frame" });
      this.#root.className = "figure";
      frame.append(this.#root);
      this.attachShadow({ mode: "open" }).append(frame);
      this.#adoptStyles();
    }

    #adoptStyles(): void {
      const view = this.ownerDocument.defaultView;
      if (view && this.shadowRoot) this.shadowRoot.adoptedStyleSheets = [sheetFor(view)];
    }

    adoptedCallback(): void {
      this.#adoptStyles();
    }

    connectedCallback(): void {
      this.#connection = new AbortController();
      const { signal } = this.#connection;
      failures.addEventListener("failure", this.#showFailure, { signal });
      for (const part of this.#parts) part.watch(signal);
      void started.then(() => {
        // A site that changes its page without a load brings new questions along with new figures.
        showGuesses();
        if (status.failure) this.#showFailure();
        else if (this.#mounted) this.#mounted.moved();
        else enqueue(() => this.isConnected && !status.failure && this.#mountBetweenFrames());
      });
    }

    disconnectedCallback(): void {
      this.#connection?.abort();
      void this.#releaseIfRemoved();
    }

    get ready(): Promise<void> {
      // Lazy, since asking for it draws even a figure that is off screen.
      this.#ready ??= started.then(() => (status.failure ? undefined : this.#mount().drawn()));
      return this.#ready;
    }

    set(changes: SettingChanges): Promise<void> {
      return this.#change((mounted) => mounted.set(changes));
    }

    load(data: FileData | AttentionArrays, name?: string): Promise<void> {
      return this.#change((mounted) => {
        const isRecord = Object.prototype.toString.call(data) === "[object Object]";
        const label = name === undefined ? name : String(name);
        return mounted.load(asBytes(data as FileData), isRecord, label);
      });
    }

    snapshot(): Snapshot {
      return this.#mount().snapshot(toRows) as Snapshot;
    }

    getSettings(): Settings {
      return this.#mount().settings();
    }

    toSVG(): string {
      return this.#mount().svg(false);
    }

    toCSV(): string {
      return this.#mount().csv();
    }

    toNPZ(): Uint8Array | null {
      return this.#mount().npz() ?? null;
    }

    weightsToNPZ(): Uint8Array | null {
      return this.#mount().weights() ?? null;
    }

    [INTERNAL_API](): InternalApi {
      return this.#mount();
    }

    [TRIES](): Mounted | undefined {
      return status.failure ? undefined : this.#mounted;
    }

    async #change(act: (mounted: Mounted) => Promise<unknown>): Promise<void> {
      // Waiting for nothing would let a later call, or an attribute, overtake this one.
      if (!this.#mounted && !this.#saved && !hasStarted) await started;
      const done = act(this.#mount());
      this.#pending.add(done);
      // A copy that is under way would lack this change.
      if (!this.isConnected) void this.#releaseIfRemoved();
      await done.finally(() => this.#pending.delete(done));
    }

    /** Overtakes any copy into or out of wasm. Returns a check that this one is still the latest. */
    #beginCopy(): () => boolean {
      const copy = ++this.#copies;
      return () => copy === this.#copies && !status.failure;
    }

    #mount(restored?: Restored): Mounted {
      assertRunning();
      if (!this.#mounted) {
        restored ??= this.#saved && Restored.now(this.#saved);
        this.#mounted = new Mounted(this, this.#root, restored, this.#onChange);
        refreshTriesSoon(this);
        this.#saved = undefined;
        if (!this.isConnected) void this.#releaseIfRemoved();
      }
      return this.#mounted;
    }

    /** Restores any saved state between frames. A script's call overtakes that, and mounts at once. */
    async #mountBetweenFrames(): Promise<void> {
      const isLatest = this.#beginCopy();
      const isWanted = (): boolean => isLatest() && !this.#mounted;
      const restored = this.#saved && (await Restored.betweenFrames(this.#saved, isWanted));
      if (isWanted()) this.#mount(restored);
      else restored?.free();
    }

    /**
     * Saves a removed figure as bytes, and frees its wasm memory. It waits a moment first, since
     * moving an element removes it and adds it again.
     */
    async #releaseIfRemoved(): Promise<void> {
      const isLatest = this.#beginCopy();
      const isWanted = (): boolean => isLatest() && !this.isConnected;
      await Promise.allSettled([started, ...this.#pending]);
      while (isWanted() && this.#mounted?.isLoading()) await this.#mounted.drawn();
      // Without the memory for a copy, it keeps the one that it has.
      const saved = isWanted() && (await this.#mounted?.save(isWanted).catch(() => undefined));
      if (!saved || !isWanted()) return;
      this.#saved = saved;
      this.#mounted?.free();
      this.#mounted = undefined;
    }

    readonly #onChange = (): void => {
      refreshTriesSoon(this);
      this.#box.allowGrowth();
      // The figure is busy until this returns.
      queueMicrotask(() => this.dispatchEvent(new Event(UPDATE)));
    };

    readonly #showFailure = (): void => {
      if (!status.failure) return;
      const message = document.createElement("p");
      message.setAttribute("role", "alert");
      message.textContent = `${FAILURES[status.failure.kind][languageAround(this)]} (${status.failure.detail})`;
      this.#root.replaceChildren(message, document.createElement("slot"));
    };
  }

  customElements.define("point-attention", Figure);
  startTries();
  startGuesses();
}
