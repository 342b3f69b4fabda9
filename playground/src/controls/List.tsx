import type { ComponentProps, KeyboardEvent, ReactNode } from 'react';

/** The keys with which a closed `select` takes another option: a letter, an arrow and the like. */
const PICKS = /^(\S|Arrow.+|Page.+|Home|End)$/u;

function openInstead(event: KeyboardEvent<HTMLSelectElement>): void {
  const { key, ctrlKey, metaKey, altKey, currentTarget } = event;
  if (ctrlKey || metaKey || altKey || !PICKS.test(key)) return;
  // Safari has no such method, and opens the list on an arrow by itself.
  if (!('showPicker' in currentTarget)) return;
  event.preventDefault();
  currentTarget.showPicker();
}

/** A `select` whose keys open it, so that looking through the options chooses none of them. */
export function List(props: Omit<ComponentProps<'select'>, 'onKeyDown'>): ReactNode {
  return <select {...props} onKeyDown={openInstead} />;
}
