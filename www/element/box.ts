// Fits a figure to a height that it is given: by a slide, a frame, a style or the whole screen.

/** In ems, the smallest box in which the main figure has its wide layout and all its words. */
const ROOMY = { width: 68, height: 38 };
const SMALLEST_FONT_PIXELS = 11;
const SHRINK = 0.94;
/** Limits on the factor for the plots' height. Plots give up height before text shrinks. */
const MIN_STRETCH = 0.7;
const MAX_STRETCH = 2.2;
/** The least factor by which text grows, so that buttons do not move under the pointer. */
const WORTH_GROWING = 1.2;

export class Box {
  readonly #observer = new ResizeObserver(() => this.#fitSoon());
  #isScheduled = false;
  #last?: { box: string; zoom: number; height: number };
  /** Between two changes of settings the zoom only falls, so that fitting and drawing come to rest. */
  #mayGrow = false;

  constructor(
    private readonly host: HTMLElement,
    private readonly root: HTMLElement,
  ) {}

  watch(signal: AbortSignal): void {
    for (const element of [this.host, this.root]) this.#observer.observe(element);
    signal.addEventListener("abort", () => this.#observer.disconnect(), { once: true });
  }

  allowGrowth(): void {
    this.#mayGrow = true;
  }

  /** Fits in the next frame, since resizing inside the observer's callback is an error. */
  #fitSoon(): void {
    if (this.#isScheduled || (!this.#last && this.#fills(this.#availableHeight()))) return;
    this.#isScheduled = true;
    requestAnimationFrame(() => {
      this.#isScheduled = false;
      this.root.toggleAttribute("data-fitting", true);
      this.#fit();
      this.root.toggleAttribute("data-fitting", false);
    });
  }

  #availableHeight(): number {
    const { paddingTop, paddingBottom } = getComputedStyle(this.host);
    const padding = Number.parseFloat(paddingTop) + Number.parseFloat(paddingBottom);
    return this.host.clientHeight - padding;
  }

  #fills(room: number): boolean {
    return !(Math.abs(this.root.offsetHeight - room) > 1);
  }

  #contentHeight(): number {
    const { root } = this;
    return root.hasAttribute("data-scrolls") ? root.scrollHeight : root.offsetHeight;
  }

  #heightWith(properties: Record<string, string | number>): number {
    for (const [name, value] of Object.entries(properties)) {
      this.root.style.setProperty(`--${name}`, String(value));
    }
    return this.root.offsetHeight;
  }

  #fit(): void {
    const { host, root } = this;
    if (root.hasAttribute("data-printing")) return;
    const box = `${host.clientWidth} ${host.clientHeight} ${getComputedStyle(host).fontSize}`;
    const last = this.#last?.box === box ? this.#last : undefined;
    if (last?.height === this.#contentHeight()) return;
    const scrolled = root.scrollTop;
    root.removeAttribute("data-scrolls");
    root.dataset.naturalHeight = String(this.#heightWith({ zoom: "", stretch: "", spare: "" }));
    const room = this.#availableHeight();
    this.#last = undefined;
    if (this.#fills(room) || !root.querySelector("[data-panel]")) return;

    const zoom = this.#nextZoom(room, last?.zoom);
    if (this.#heightWith({ zoom, stretch: MIN_STRETCH }) > room) {
      this.#heightWith({ zoom: "", stretch: "" });
      root.toggleAttribute("data-scrolls", true);
      root.scrollTop = scrolled;
      // The root now keeps its size, whatever becomes of its contents.
      for (const part of root.children) this.#observer.observe(part);
    } else {
      const spare = room - this.#heightWith({ stretch: this.#largestStretch(room) });
      this.#heightWith({ spare: `${spare}px` });
    }
    this.#last = { box, zoom, height: this.#contentHeight() };
  }

  #nextZoom(room: number, last = Number.POSITIVE_INFINITY): number {
    const font = Number.parseFloat(getComputedStyle(this.root).fontSize);
    const roomy = Math.min(this.root.offsetWidth / ROOMY.width, room / ROOMY.height) / font;
    const least = SMALLEST_FONT_PIXELS / font;
    const natural = this.#plotHeights();
    // Text grows only as far as leaves every plot its size.
    const minStretchAt = (zoom: number): number => {
      this.#heightWith({ zoom, stretch: 1 });
      const needed = zoom > 1 ? this.#plotHeights().map((it, i) => natural[i] / it || 0) : [];
      return Math.max(MIN_STRETCH, ...needed);
    };
    const largestUpTo = (most: number): number => {
      let zoom = Math.min(Math.max(roomy, 1), most);
      const overflows = (): boolean => this.#heightWith({ stretch: minStretchAt(zoom) }) > room;
      while (zoom > least && overflows()) zoom = Math.max(zoom * SHRINK, zoom > 1 ? 1 : least);
      return zoom;
    };
    const grown = this.#mayGrow ? largestUpTo(Number.POSITIVE_INFINITY) : 0;
    this.#mayGrow = false;
    return grown > last * WORTH_GROWING ? grown : largestUpTo(last);
  }

  #plotHeights(): number[] {
    return [...this.root.querySelectorAll(".plot")].map((it) => it.clientHeight);
  }

  #largestStretch(room: number): number {
    let [fits, overflows] = [MIN_STRETCH, MAX_STRETCH];
    while (overflows - fits > 0.01) {
      const stretch = (fits + overflows) / 2;
      if (this.#heightWith({ stretch }) > room) overflows = stretch;
      else fits = stretch;
    }
    return fits;
  }
}
