// Gives the figures on a reveal.js slide the height that the rest of it leaves. reveal.js's own
// `r-stretch` serves only one direct child, and measures it wrongly in a fragment or in scroll view.

/** A figure keeps this share of even a full slide. */
const LEAST_SHARE = 0.3;

/**
 * For `:host`, so that any height of the author's own wins. A fragment's transition would spoil the
 * measuring, and a pinned bar would ignore the slide's transform.
 */
const RULES = `:host {
  overflow: clip;
  transition-property: opacity, visibility, transform !important;
  --sticky-bottom: auto;
}
.figure[data-printing] {
  margin-inline: auto;
}`;

/** All the figures of a slide adopt one sheet, and so share its room evenly. */
const sheets = new WeakMap<Element, CSSStyleSheet>();

function slideHeight(slide: HTMLElement): number {
  const laidOut = slide.closest<HTMLElement>(".slides")?.style.height;
  // With `?print-pdf` there is only the configured height.
  return Number.parseFloat(laidOut || getComputedStyle(slide).getPropertyValue("--slide-height"));
}

function fit(slide: HTMLElement, sheet: CSSStyleSheet): void {
  const { style } = sheet.cssRules[0] as CSSStyleRule;
  const [before, full] = [style.height, slideHeight(slide)];
  const [once, twice] = [full, 2 * full].map((height) => {
    style.height = `${height}px`;
    return slide.scrollHeight;
  });
  // How many figures stand above each other: none if the slide is hidden, or they have own heights.
  const stacked = Math.round((twice - once) / full);
  const room = Math.max(Math.floor(full - (once - full) / stacked), LEAST_SHARE * full);
  style.height = stacked > 0 ? `${room}px` : before;
  // This makes reveal.js centre the slide again.
  if (style.height !== before) dispatchEvent(new Event("resize"));
}

export class Slide {
  constructor(
    private readonly host: HTMLElement,
    private readonly root: HTMLElement,
  ) {}

  watch(signal: AbortSignal): void {
    const slide = this.host.closest<HTMLElement>(".reveal .slides section");
    const adopted = this.host.shadowRoot?.adoptedStyleSheets;
    if (!slide || !adopted || slide.ownerDocument !== document) return;
    const sheet = sheets.get(slide) ?? new CSSStyleSheet();
    if (!sheets.has(slide)) sheet.replaceSync(RULES);
    sheets.set(slide, sheet);
    adopted.push(sheet);
    // In the next frame, since resizing inside the observer's callback is an error.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => fit(slide, sheet)));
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
