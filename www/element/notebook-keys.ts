// JupyterLab takes keys before the element sees them, and x would cut the cell. An attribute stops
// that, but for every key, so it is lifted for the notebook's own shortcuts, such as Ctrl+S.

/** With Ctrl or ⌘, these still edit a field, or paste into the figure. */
const EDITING = /^([acvxyz]|Arrow\w+|Backspace|Delete|Home|End)$/i;

function isForTheHost({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
  const isChord = ctrlKey || metaKey || altKey;
  return key === "Enter" ? isChord || shiftKey : isChord && !EDITING.test(key);
}

export class NotebookKeys {
  constructor(private readonly host: HTMLElement) {}

  watch(signal: AbortSignal): void {
    this.#keep(true);
    const view = this.host.ownerDocument.defaultView;
    // On the window and capturing, to come before JupyterLab's listener on the document.
    view?.addEventListener("keydown", this.#onKey, { capture: true, signal });
  }

  #keep(keepsKeys: boolean): void {
    this.host.toggleAttribute("data-lm-suppress-shortcuts", keepsKeys);
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    if (event.composedPath().includes(this.host)) this.#keep(!isForTheHost(event));
  };
}
