import { useEffect, type ReactNode } from 'react';
import type { Key } from '../scenarios/types';
import { useWorkspace } from '../work/context';

/** Shows a scenario's keys, and hands them to its scene from anywhere on the page. */
export function Keys({ keys }: { keys: readonly Key[] }): ReactNode {
  const { runner } = useWorkspace();
  useEffect(() => {
    const listening = new AbortController();
    const onKey = (event: KeyboardEvent): void => {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const isDown = event.type === 'keydown';
      // The time slider has its own use for the arrows.
      const isTaken =
        event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey;
      if (!keys.some((it) => it.key === key) || (isDown && isTaken)) return;
      event.preventDefault();
      if (!event.repeat) runner.scene.setKey?.(key, isDown);
    };
    const releaseAll = (): void => {
      for (const { key } of keys) runner.scene.setKey?.(key, false);
    };
    addEventListener('keydown', onKey, listening);
    addEventListener('keyup', onKey, listening);
    addEventListener('blur', releaseAll, listening);
    return () => {
      listening.abort();
      releaseAll();
    };
  }, [keys, runner]);

  return (
    <ul className="row keys" aria-label="Keys">
      {keys.map(({ key, cap, does }) => (
        <li key={key}>
          <kbd>{cap}</kbd> {does}
        </li>
      ))}
    </ul>
  );
}
