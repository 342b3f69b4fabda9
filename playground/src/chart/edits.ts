// The changes that the diagram and the forms make. Each works on a draft, in place.
import type { Chart } from 'enum-fsm/chart';
import { freshName } from './names';
import {
  ANY_STATE,
  childPath,
  machineAt,
  stateAt,
  stateNames,
  statePath,
  unlessEmpty,
  type Address,
  type Path,
} from './path';
import { keepingReferences, mapExits, namesInUse } from './references';
import { Refusal } from './refusal';

/** No reference can take it for another state, in whichever machine it stands. */
function freshStateName(chart: Chart): string {
  return freshName('state', namesInUse(chart));
}

export function addState(chart: Chart, at: Path, wanted?: string): Path {
  const machine = machineAt(chart, at);
  const name = wanted ?? freshStateName(chart);
  if (!Object.hasOwn(machine.states, name)) machine.states = { ...machine.states, [name]: {} };
  if (name !== ANY_STATE && stateNames(machine).length === 1) machine.initial ??= name;
  return statePath(at, name);
}

export function addSubMachine(chart: Chart, at: Path, name: string): Path {
  const initial = freshStateName(chart);
  const children = (stateAt(chart, at, name).children ??= []);
  children.push({ initial, states: { [initial]: {} } });
  return childPath(statePath(at, name), children.length - 1);
}

/** It waits for an event, so that nothing moves before the user has said when it should. */
export function addRule(chart: Chart, at: Path, from: string, to: string): Path {
  const rules = (stateAt(chart, at, from).rules ??= []);
  rules.push({ event: 'next', to });
  return [...statePath(at, from), 'rules', rules.length - 1];
}

/** It has no condition, and is marked as a fault until the user has written one. */
export function addEntry(chart: Chart, at: Path, to: string): Path {
  const entry = (machineAt(chart, at).entry ??= []);
  entry.push({ when: '', to });
  return [...at, 'entry', entry.length - 1];
}

export function moved<Item>(list: Item[], from: number, to: number): Item[] {
  return list.toSpliced(from, 1).toSpliced(to, 0, ...list.slice(from, from + 1));
}

export function renameState(chart: Chart, at: Path, from: string, to: string): Path {
  const machine = machineAt(chart, at);
  if (!to) throw new Refusal('A state needs a name.');
  if (to === ANY_STATE) throw new Refusal('The name * is reserved for "any state".');
  if (Object.hasOwn(machine.states, to))
    throw new Refusal(`There is already a state named "${to}" here.`);
  keepingReferences(chart, () => {
    machine.states = Object.fromEntries(
      Object.entries(machine.states).map(([name, state]) => [name === from ? to : name, state]),
    );
  });
  return statePath(at, to);
}

export function setExit(chart: Chart, at: Path, name: string, to: string | undefined): void {
  const machine = machineAt(chart, at);
  machine.exits = mapExits({ ...machine.exits, [name]: '' }, (from, old) => [
    from,
    from === name ? to : old,
  ]);
}

export function remove(chart: Chart, { machine: at, state, rule }: Address): void {
  if (state === undefined) {
    removeSubMachine(chart, at);
  } else if (rule !== undefined) {
    const owner = stateAt(chart, at, state);
    owner.rules = unlessEmpty(owner.rules?.toSpliced(rule, 1));
  } else if (stateNames(machineAt(chart, at)).some((name) => name !== state)) {
    keepingReferences(chart, () => {
      Reflect.deleteProperty(machineAt(chart, at).states, state);
    });
  } else {
    removeSubMachine(chart, at);
  }
}

/** Takes away one of a sub-machine's entry rules or exits. */
export function removeWay(chart: Chart, path: Path): void {
  const at = path.slice(0, -2);
  const machine = machineAt(chart, at);
  const key = path.at(-1);
  if (typeof key === 'string') setExit(chart, at, key, undefined);
  else machine.entry = unlessEmpty(machine.entry?.filter((_, index) => index !== key));
  machine.initial ??= machine.entry ? undefined : stateNames(machine)[0];
}

function removeSubMachine(chart: Chart, at: Path): void {
  if (!at.length) throw new Refusal('A chart needs at least one state.');
  const owner = stateAt(chart, at.slice(0, -4), String(at.at(-3)));
  keepingReferences(chart, () => {
    owner.children = unlessEmpty(owner.children?.toSpliced(Number(at.at(-1)), 1));
  });
}
