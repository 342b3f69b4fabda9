// The changes that the diagram and the forms make. Each works on a draft, in place.
import { matchName, type Chart, type ChartState } from 'enum-fsm/chart';
import { jumpTarget, jumpTo } from './jumps';
import { DEFAULT, REMAIN, freshName } from './names';
import {
  ANY_STATE,
  childPath,
  isWithin,
  machineAt,
  machinesIn,
  stateAt,
  stateNames,
  statePath,
  type Address,
  type ChartMachine,
  type Path,
} from './path';
import { outcomesOf, retarget } from './rules';

/** An edit that makes no sense, with the reason for the user. */
export class Refusal extends Error {}

export function unlessEmpty<Item>(list: Item[] | undefined): Item[] | undefined {
  return list?.length ? list : undefined;
}

export function addState(chart: Chart, at: Path, wanted?: string): Path {
  const machine = machineAt(chart, at);
  const name = wanted ?? freshName('state', stateNames(machine));
  if (!Object.hasOwn(machine.states, name)) machine.states = { ...machine.states, [name]: {} };
  if (name !== ANY_STATE && stateNames(machine).length === 1) machine.initial ??= name;
  return statePath(at, name);
}

export function addSubMachine(chart: Chart, at: Path, name: string): Path {
  const children = (stateAt(chart, at, name).children ??= []);
  children.push({ initial: 'state1', states: { state1: {} } });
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

export function moveItem(list: unknown[], from: number, to: number): void {
  list.splice(to, 0, ...list.splice(from, 1));
}

export function renameState(chart: Chart, at: Path, from: string, to: string): Path {
  const machine = machineAt(chart, at);
  if (!to) throw new Refusal('A state needs a name.');
  if (to === ANY_STATE) throw new Refusal('The name * is reserved for "any state".');
  if (Object.hasOwn(machine.states, to))
    throw new Refusal(`There is already a state named "${to}" here.`);
  const keyword = matchName(to, [DEFAULT, REMAIN]);
  if (keyword !== undefined && keyword !== matchName(from, [keyword]) && leadsTo(machine, keyword))
    throw new Refusal(
      `A state named "${to}" would take over the rules that lead to ${keyword}. Choose another name.`,
    );
  const old = statePath(at, from);
  redirectJumps(chart, old, (path) => [...statePath(at, to), ...path.slice(old.length)]);
  replaceName(machine, from, to);
  return statePath(at, to);
}

function leadsTo({ states }: ChartMachine, target: string): boolean {
  return Object.values(states)
    .flatMap(({ rules = [] }) => rules.flatMap(outcomesOf))
    .some(({ to }) => matchName(to, [target]) !== undefined);
}

/** Points the jumps to all that is within `old` elsewhere, or with no new place drops them. */
function redirectJumps(chart: Chart, old: Path, move?: (path: Path) => Path): void {
  for (const { machine } of machinesIn(chart)) {
    const map = (to: string): string | undefined => {
      const path = jumpTarget(chart, machine, to);
      return path && isWithin(path, old) ? move && jumpTo(move(path)) : to;
    };
    for (const state of Object.values(machine.states))
      state.rules &&= unlessEmpty(state.rules.flatMap((rule) => retarget(rule, map)));
  }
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
    redirectJumps(chart, statePath(at, state));
    replaceName(machineAt(chart, at), state, undefined);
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
  redirectJumps(chart, at);
  const owner = stateAt(chart, at.slice(0, -4), String(at.at(-3)));
  owner.children = unlessEmpty(owner.children?.toSpliced(Number(at.at(-1)), 1));
}

type Exits = ChartMachine['exits'];

function mapExits(exits: Exits, map: (from: string, to: string) => (string | undefined)[]): Exits {
  const pairs = Object.entries(exits ?? {})
    .map(([from, to]) => map(from, to))
    .filter((pair): pair is [string, string] => !pair.includes(undefined));
  return pairs.length ? Object.fromEntries(pairs) : undefined;
}

/** Renames a state wherever it is named, or with no new name drops it and all that leads to it. */
function replaceName(machine: ChartMachine, old: string, fresh: string | undefined): void {
  const known = Object.keys(machine.states);
  // Spelled just so, these are the keywords, even while a state named `default` stands in for one.
  const isKeyword = (name: string): boolean => name !== old && [DEFAULT, REMAIN].includes(name);
  const map = (name: string): string | undefined =>
    matchName(name, known) === old && !isKeyword(name) ? fresh : name;
  const states = Object.entries(machine.states).flatMap(([name, state]): [string, ChartState][] => {
    state.rules &&= unlessEmpty(state.rules.flatMap((rule) => retarget(rule, map)));
    for (const child of state.children ?? [])
      child.exits = mapExits(child.exits, (from, to) => [from, map(to)]);
    const key = map(name);
    return key === undefined ? [] : [[key, state]];
  });
  machine.states = Object.fromEntries(states);
  machine.exits = mapExits(machine.exits, (from, to) => [map(from), to]);
  machine.final = unlessEmpty(machine.final?.flatMap((name) => map(name) ?? []));
  machine.entry = unlessEmpty(
    machine.entry?.flatMap(({ when, to: target }) => {
      const to = map(target);
      return to === undefined ? [] : [{ when, to }];
    }),
  );
  if (machine.initial !== undefined || !machine.entry)
    machine.initial = map(machine.initial ?? old) ?? stateNames(machine)[0];
}
