import { useEffect, useState } from 'react';

/**
 * A value that stays as it is from `hold` until the pointer is let go. A press can finish an edit,
 * and the diagram must not change under it.
 */
export function useSteady<Value>(latest: Value): [value: Value, hold: () => void] {
  const [held, setHeld] = useState<{ value: Value }>();
  useEffect(() => {
    const listening = new AbortController();
    // The click, or the end of a drag, comes after the pointer's own event.
    const release = (): void => {
      setTimeout(setHeld, 0, undefined);
    };
    addEventListener('pointerup', release, listening);
    addEventListener('pointercancel', release, listening);
    return () => {
      listening.abort();
    };
  }, []);
  const value = held ? held.value : latest;
  return [
    value,
    () => {
      setHeld({ value });
    },
  ];
}
