import type { Machine } from 'enum-fsm';
import type { Readers } from '../chart/conditions';

/** Inputs may have effects, as one that picks a target has, so they are read on a copy. */
export function readersOf(inputs: object | undefined, machine: Machine): Readers {
  const context: unknown = structuredClone(machine.context);
  return Object.fromEntries(
    Object.entries(inputs ?? {}).map(([name, read]) => [
      name,
      () => (read as (visit: { context: unknown }) => boolean | number | string)({ context }),
    ]),
  );
}
