/** Calls `listener` after each change of an element's attribute. */
export function onAttribute(element: Element, name: string, listener: () => void): void {
  new MutationObserver(listener).observe(element, { attributeFilter: [name] });
}
