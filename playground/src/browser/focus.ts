/** If a key takes its own control away, the focus goes to the panel's first field, or the panel. */
export function keepFocus(signal: AbortSignal): void {
  let observer: MutationObserver | undefined;
  const stop = (): void => observer?.disconnect();
  const watch = ({ target }: Event): void => {
    stop();
    const panel = target instanceof Element && target.closest<HTMLElement>('.panel');
    if (!panel) return;
    observer = new MutationObserver(() => {
      const isGone = !target.isConnected || target.matches(':disabled');
      if (!isGone || !document.activeElement?.matches('body, :disabled')) return;
      panel.tabIndex = -1;
      (panel.querySelector<HTMLElement>('textarea:enabled') ?? panel).focus();
    });
    observer.observe(panel, { subtree: true, childList: true, attributeFilter: ['disabled'] });
  };
  addEventListener('keydown', watch, { signal, capture: true });
  addEventListener('pointerdown', stop, { signal, capture: true });
}
