import { matchName } from 'enum-fsm/chart';
import { Names } from '../../../src/chart/names';
import { ANY_STATE, stateNames, type ChartMachine } from './path';

export const DEFAULT = 'Default';
export const REMAIN = 'Remain';

/** A machine may spell a name as code does, and its chart in another way. */
export function findNamed<Item extends { name: string }>(
  items: readonly Item[],
  name: unknown,
): Item | undefined {
  const match = matchName(
    String(name),
    items.map((item) => item.name),
  );
  return items.find((item) => item.name === match);
}

/** All the states of a machine that a name could mean. `matchName` gives none if there are several. */
export function namesLike(name: string, machine: ChartMachine): string[] {
  if (name !== ANY_STATE && Object.hasOwn(machine.states, name)) return [name];
  return new Names(stateNames(machine).map((it) => [it, it])).match(name).map(([, it]) => it);
}

export function freshName(stem: string, taken: readonly string[]): string {
  let count = 1;
  while (matchName(`${stem}${count}`, taken) !== undefined) count++;
  return `${stem}${count}`;
}
