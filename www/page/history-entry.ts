// The page's entry in the browser's history.

export interface EntryState {
  /** The figures that showed a file of the reader's, which a reload cannot bring back. */
  unsaved?: string[];
  /** The indices of the folds that were open. */
  open?: number[];
  /** Which part of the page was at the top of the screen, and by how many pixels it was past that. */
  place?: [part: number, offset: number];
}

export const entryState = (): EntryState => history.state ?? {};

export function updateEntry(state: EntryState, address?: string): void {
  try {
    history.replaceState({ ...entryState(), ...state }, "", address);
  } catch {
    // A sandbox forbids history calls, and the page works without them.
  }
}
