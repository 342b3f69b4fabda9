import type { ComponentProps, KeyboardEvent, ReactNode } from 'react';
import './List.css';

/** The keys with which a closed `select` takes another option: a letter, an arrow and the like. */
const PICKS = /^(\S|Arrow.+|Page.+|Home|End)$/u;

function openInstead(event: KeyboardEvent<HTMLSelectElement>): void {
  const { key, ctrlKey, metaKey, altKey, target, currentTarget } = event;
  // In an open list, the keys come from an option.
  if (target !== currentTarget) return;
  if (ctrlKey || metaKey || altKey || !PICKS.test(key)) return;
  // Safari has no such method, and opens the list on an arrow by itself.
  if (!('showPicker' in currentTarget)) return;
  event.preventDefault();
  currentTarget.showPicker();
}

/** A `select` whose keys open it, so that looking through the options chooses none of them. */
export function List({
  className = '',
  ...rest
}: Omit<ComponentProps<'select'>, 'onKeyDown'>): ReactNode {
  return <select {...rest} className={`list ${className}`} onKeyDown={openInstead} />;
}
