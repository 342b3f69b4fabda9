import { useEffect, type ReactNode } from 'react';
import type { Key } from '../scenarios/types';
import { useWorkspace } from '../work/context';
import { isTaken } from '../work/keys';

/** Shows a scenario's keys, which can be touched, and hands them to its scene from anywhere. */
export function Keys({ keys }: { keys: readonly Key[] }): ReactNode {
  const { runner } = useWorkspace();
  useEffect(() => {
    const listening = new AbortController();
    const onKey = (event: KeyboardEvent): void => {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const isDown = event.type === 'keydown';
      if (!keys.some((it) => it.key === key) || (isDown && isTaken(event))) return;
      if (isDown) event.preventDefault();
      if (!event.repeat) runner.scene.keypad?.set(key, isDown);
    };
    const releaseAll = (): void => {
      for (const { key } of keys) runner.scene.keypad?.set(key, false);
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
          <kbd
            onPointerDown={({ currentTarget, pointerId }) => {
              currentTarget.setPointerCapture(pointerId);
              runner.scene.keypad?.set(key, true);
            }}
            onLostPointerCapture={() => runner.scene.keypad?.set(key, false)}
          >
            {cap}
          </kbd>{' '}
          {does}
        </li>
      ))}
    </ul>
  );
}
