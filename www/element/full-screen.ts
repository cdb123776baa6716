// The full-screen button, which is in the markup that Rust writes.

export class FullScreen {
  #placeInPage?: number;

  constructor(
    private readonly host: HTMLElement,
    private readonly root: HTMLElement,
  ) {}

  watch(signal: AbortSignal): void {
    this.root.toggleAttribute("data-enlarges", this.host.ownerDocument.fullscreenEnabled === true);
    this.root.addEventListener("click", this.#toggle, { signal });
    this.host.addEventListener("fullscreenchange", this.#returnToPlace, { signal });
  }

  readonly #toggle = ({ target }: Event): void => {
    const { host, root } = this;
    if (!(target as Element).closest(".enlarge")) return;
    const isFull = host.matches(":fullscreen");
    if (!isFull) this.#placeInPage = host.getBoundingClientRect().top;
    const change = isFull ? host.ownerDocument.exitFullscreen() : host.requestFullscreen();
    change.catch(() => root.removeAttribute("data-enlarges"));
  };

  /**
   * After full screen, scrolls the figure back to where it was. The page closed the gap meanwhile,
   * and scroll anchoring would move the figure away.
   */
  readonly #returnToPlace = (): void => {
    const { host } = this;
    const place = this.#placeInPage;
    if (place === undefined || host.matches(":fullscreen")) return;
    this.#placeInPage = undefined;
    const drift = (): number => host.getBoundingClientRect().top - place;
    requestAnimationFrame(() => {
      host.ownerDocument.defaultView?.scrollBy({ top: drift(), behavior: "instant" });
      // In a notebook, it is not the window that scrolls.
      if (Math.abs(drift()) > 2) host.scrollIntoView({ block: "nearest", behavior: "instant" });
    });
  };
}
