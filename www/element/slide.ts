// Gives the figures on a reveal.js slide the height that the rest of it leaves. reveal.js's own
// `r-stretch` serves only one direct child, and measures it wrongly in a fragment or in scroll view.

/** A figure keeps this share of even a full slide. */
const LEAST_SHARE = 0.3;
/** On a slide that scrolls, a figure that would get less than this share keeps its own height. */
const LEAST_SCROLLING_SHARE = 0.5;

/**
 * For `:host`, so that any height of the author's own wins. A fragment's transition would spoil the
 * measuring, and a pinned bar would ignore the slide's transform.
 */
const rules = (height: string): string => `:host {
  height: ${height};
  min-height: 0;
  overflow: clip;
  transition-property: opacity, visibility, transform !important;
  --sticky-bottom: auto;
}
.figure[data-printing] {
  margin-inline: auto;
}`;

function slideHeight(slide: HTMLElement): number {
  const laidOut = slide.closest<HTMLElement>(".slides")?.style.height;
  // With `?print-pdf` there is only the configured height.
  return Number.parseFloat(laidOut || getComputedStyle(slide).getPropertyValue("--slide-height"));
}

const bottomOf = (it: HTMLElement): number => it.offsetTop + it.offsetHeight;

/** The pixels that stick out of the slide, out of each wrapper, and into Quarto's footnotes. */
function overflows(slide: HTMLElement, full: number): number[] {
  const all = (css: string): HTMLElement[] => [...slide.querySelectorAll<HTMLElement>(css)];
  const asides = all(":scope > * + :is(aside, .aside)").filter((it) => it.offsetParent);
  return [
    slide.scrollHeight - full,
    ...all("point-attention").map((it) => bottomOf(it) - full),
    ...all(":has(point-attention)").map((it) => it.scrollHeight - it.clientHeight),
    ...asides.map((it) => bottomOf(it.previousElementSibling as HTMLElement) - it.offsetTop),
  ].map((it) => Math.max(it, 0));
}

/** The height of a slide's figures. They all adopt one sheet, and so share its room evenly. */
class SharedHeight {
  readonly sheet = new CSSStyleSheet();
  #height = "auto";
  #frame = 0;

  constructor(private readonly slide: HTMLElement) {
    this.#set(this.#height);
  }

  /** WebKit takes no notice of a change to a single rule. */
  #set(height: string): void {
    this.#height = height;
    this.sheet.replaceSync(rules(height));
  }

  /** Once for all the figures. In the next frame, since resizing in an observer's callback is an error. */
  fitSoon(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#fit());
  }

  #fit(): void {
    const { slide } = this;
    const [before, full, scrolled] = [this.#height, slideHeight(slide), slide.scrollTop];
    if (slide.offsetHeight === 0 || !(full > 0)) return;
    const room = this.#room(full);
    const scrolls = ["auto", "scroll"].includes(getComputedStyle(slide).overflowY);
    this.#set(scrolls && room < LEAST_SCROLLING_SHARE * full ? "auto" : `${room}px`);
    slide.scrollTop = scrolled;
    // This makes reveal.js centre the slide again.
    if (this.#height !== before) dispatchEvent(new Event("resize"));
  }

  /** The largest height at which no more overflows than must. */
  #room(full: number): number {
    const overflowsAt = (height: number): number[] => {
      this.#set(`${height}px`);
      return overflows(this.slide, full);
    };
    let [fits, tooTall] = [Math.floor(LEAST_SHARE * full), Math.floor(full) + 1];
    const unavoidable = overflowsAt(fits);
    while (tooTall - fits > 1) {
      const height = Math.floor((fits + tooTall) / 2);
      if (overflowsAt(height).some((it, i) => it > unavoidable[i])) tooTall = height;
      else fits = height;
    }
    return fits;
  }
}

const heights = new WeakMap<Element, SharedHeight>();

export class Slide {
  constructor(
    private readonly host: HTMLElement,
    private readonly root: HTMLElement,
  ) {}

  watch(signal: AbortSignal): void {
    const slide = this.host.closest<HTMLElement>(".reveal .slides section");
    const adopted = this.host.shadowRoot?.adoptedStyleSheets;
    if (!slide || !adopted || slide.ownerDocument !== document) return;
    const height = heights.get(slide) ?? new SharedHeight(slide);
    heights.set(slide, height);
    adopted.push(height.sheet);
    const observer = new ResizeObserver(() => height.fitSoon());
    for (const part of [slide, ...slide.children]) observer.observe(part);
    const printing = new MutationObserver(this.#fitPrint);
    printing.observe(this.root, { attributeFilter: ["data-printing"] });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      printing.disconnect();
      adopted.length = 1;
    });
  }

  /** A printed slide is cut off at the foot of its page, so the figure must keep to its height. */
  readonly #fitPrint = (): void => {
    const { host, root } = this;
    const font = Number.parseFloat(getComputedStyle(root).fontSize);
    const fitting = (font * host.clientHeight) / root.offsetHeight;
    root.style.setProperty("--largest-printed-font", fitting > 0 ? `${fitting}px` : "");
  };
}
