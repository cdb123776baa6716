// On a phone, what one of a figure's own controls changes may lie off the screen.

function whenUsed(type: string, control: string, show: (figure: Element) => void): void {
  const isControl = (it: EventTarget): boolean => it instanceof Element && it.matches(control);
  document.addEventListener(type, (event) => {
    if (event.composedPath().some(isControl)) show(event.target as Element);
  });
}

export function showEffects(): void {
  whenUsed("click", "[data-running] > .play", (figure) => {
    figure.scrollIntoView({ block: "nearest" });
  });
  whenUsed("input", "select[name=scene]", (figure) => {
    const shape = figure.shadowRoot?.querySelector("[data-panel=cloud] .plot");
    shape?.scrollIntoView({ block: "nearest" });
  });
}
