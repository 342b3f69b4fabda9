import { deleteSelected } from './commands';
import type { Sheet } from './sheet';

/** Undo, redo and delete from the keyboard, until the signal aborts. */
export function listenForShortcuts(sheet: Sheet, signal: AbortSignal): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    const { target, shiftKey } = event;
    // A field has its own undo for what is being typed into it.
    if (!(target instanceof HTMLElement) || target.matches('input[type=text]')) return;
    const key = event.key.toLowerCase();
    if ((event.ctrlKey || event.metaKey) && (key === 'z' || key === 'y')) {
      event.preventDefault();
      if (key === 'y' || shiftKey) sheet.redo();
      else sheet.undo();
    } else if ((key === 'delete' || key === 'backspace') && !target.isContentEditable) {
      deleteSelected(sheet);
    }
  };
  addEventListener('keydown', onKeyDown, { signal });
}
