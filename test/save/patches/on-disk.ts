import { FSMError } from 'enum-fsm';
import { restore, save } from 'enum-fsm/save';
import { expect } from 'vitest';
import { thrownBy } from '../../recorder.js';

/** A snapshot as it comes back from a file. */
export const onDisk = (machine, options) => JSON.parse(JSON.stringify(save(machine, options)));

/** Work that never ends. */
export const forever = () => new Promise(() => undefined);

/** Expects a refusal that changes nothing, and whose message has each of `parts` and a remedy. */
export function expectRefusal(machine, snapshot, parts, options) {
  const before = onDisk(machine, { rerun: true });

  const error = thrownBy(() => restore(machine, snapshot, options));

  expect(error).toBeInstanceOf(FSMError);
  expect(error.code).toBe('invalid-snapshot');
  for (const part of [...parts, /renamed|restart/]) expect(error.message).toMatch(part);
  expect(onDisk(machine, { rerun: true })).toEqual(before);
}
