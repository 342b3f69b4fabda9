import { keepFocus } from '../browser/focus';
import { dismiss } from '../browser/notices';
import type { Runner } from '../run/runner';
import { deleteSelected } from './commands';
import { WRITING, isIn, isTaken, watchLists } from './keys';
import type { Sheet } from './sheet';

/** The keys and presses that count anywhere on the page, until the signal aborts. */
export function listenForShortcuts(
  sheet: Sheet,
  runner: Runner | undefined,
  signal: AbortSignal,
): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    const { target, shiftKey } = event;
    if (event.defaultPrevented || event.isComposing) return;
    const key = event.key.toLowerCase();
    if ((event.ctrlKey || event.metaKey) && (key === 'z' || key === 'y')) {
      if (isIn(target, 'dialog, .cm-search')) return;
      if (key === 'y' || shiftKey) sheet.redo();
      else sheet.undo();
    } else if (isTaken(event)) return;
    else if ((key === 'delete' || key === 'backspace') && isIn(target, '.diagram'))
      deleteSelected(sheet);
    else if (runner && (key === 'p' || key === ' ')) runner.toggle();
    else return;
    event.preventDefault();
  };

  // What was being written counts before the press does, also where a press takes no focus.
  const finishWriting = ({ target }: PointerEvent): void => {
    const field = document.activeElement;
    if (!(field instanceof HTMLElement) || !field.matches(WRITING)) return;
    if (!(field.closest('.text-panel') ?? field).contains(target as Node)) field.blur();
  };

  const dropNotice = (event: Event): void => {
    const isOnTheWay = event instanceof KeyboardEvent && ['Tab', 'Shift'].includes(event.key);
    if (!isOnTheWay && !isIn(event.target, '.notice')) dismiss();
  };

  watchLists(signal);
  keepFocus(signal);
  addEventListener('keydown', dropNotice, { signal, capture: true });
  addEventListener('pointerdown', dropNotice, { signal, capture: true });
  addEventListener('pointerdown', finishWriting, { signal, capture: true });
  addEventListener('keydown', onKeyDown, { signal });
}
