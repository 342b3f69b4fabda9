// Decides whether a key belongs to the control that has the focus, or to the scene.

export const WRITING = 'textarea, [contenteditable=true]';
const SLIDING = /^(Arrow|Page|Home|End)/;

/** The list that the pointer opened. It keeps the focus, though the user is done with it. */
let picked: EventTarget | null = null;

export function isIn(target: EventTarget | null, selector: string): boolean {
  return target instanceof Element && !!target.closest(selector);
}

/** Whether a key is meant for a control, or the browser. A control takes only keys that it uses. */
export function isTaken({ target, key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || isIn(target, 'dialog, option')) return true;
  if (target instanceof HTMLSelectElement) return target !== picked && isForList(key, target);
  if (isIn(target, '[type=range]')) return SLIDING.test(key);
  if (isIn(target, 'button, [type=checkbox]')) return key === ' ';
  return isIn(target, `input, ${WRITING}`);
}

/** Letters spell out an option, so a list of numbers has no use for them. */
function isForList(key: string, list: HTMLSelectElement): boolean {
  return !/^[a-z]$/i.test(key) || /[a-z]/i.test(list.textContent);
}

/** Notes which of the scene's lists the pointer has opened, until the signal aborts. */
export function watchLists(signal: AbortSignal): void {
  const onPress = ({ target }: Event): void => {
    if (isIn(target, '.scene-panel select')) picked = (target as Element).closest('select');
  };
  // An open list may give the focus to its options.
  const onFocus = ({ target }: Event): void => {
    if (target instanceof Element && target.closest('select') !== picked) picked = null;
  };
  // A list that opens on any key would keep them all. It takes the focus back as it closes.
  const onChange = ({ target }: Event): void => {
    if (target !== picked || !(target instanceof HTMLElement)) return;
    requestAnimationFrame(() => {
      target.blur();
    });
  };
  addEventListener('change', onChange, { signal });
  addEventListener('pointerdown', onPress, { signal });
  addEventListener('focusin', onFocus, { signal });
}
