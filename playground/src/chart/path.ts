// A place in a chart's JSON is the one address that the text, the diagram and the forms share.
import type { Chart, ChartChild, ChartState } from 'enum-fsm/chart';

export type Path = readonly (string | number)[];

/** The top machine of a chart, or one inside it. */
export type ChartMachine = ChartChild;

/** The innermost machine, state and rule that a path leads into. */
export interface Address {
  machine: Path;
  state?: string;
  rule?: number;
}

export const ANY_STATE = '*';

/** What stands between the names in the path of a jump's pill. */
export const JUMP_JOINT = ' › ';

/** Encoded, since React Flow puts ids into CSS selectors as they are. */
export function idOf(path: Path): string {
  return path.map((key) => `${encodeURIComponent(JSON.stringify(key))}/`).join('') || '/';
}

export function pathOf(id: string): Path {
  return id
    .split('/')
    .filter(Boolean)
    .map((key) => JSON.parse(decodeURIComponent(key)) as string | number);
}

export function statePath(machine: Path, name: string): Path {
  return [...machine, 'states', name];
}

export function childPath(state: Path, region: number): Path {
  return [...state, 'children', region];
}

export function addressOf(path: Path, machine: Path = []): Address {
  const [key, state, member, index] = path.slice(machine.length);
  if (key !== 'states' || typeof state !== 'string') return { machine };
  if (typeof index !== 'number') return { machine, state };
  if (member === 'children') return addressOf(path, path.slice(0, machine.length + 4));
  return member === 'rules' ? { machine, state, rule: index } : { machine, state };
}

/** The path of the machine, state or rule itself. */
export function itemPath({ machine, state, rule }: Address): Path {
  if (state === undefined) return machine;
  return [...statePath(machine, state), ...(rule === undefined ? [] : ['rules', rule])];
}

/** The names of the states that a machine is nested in. */
export function ancestorsOf(machine: Path): string[] {
  return machine.filter((_, index) => index % 4 === 1).map(String);
}

/** Reads the `path` of a chart's problem, such as `states["a b"].rules[0].to`. */
export function parsePath(text: string): Path {
  return [...text.matchAll(/\[(\d+|"(?:[^"\\]|\\.)*")\]|[^.[]+/g)].map(([name, inBrackets]) =>
    inBrackets === undefined ? name : (JSON.parse(inBrackets) as string | number),
  );
}

export function valueAt(chart: ChartMachine, path: Path): unknown {
  return path.reduce<unknown>(
    (owner, key) =>
      owner instanceof Object && Object.hasOwn(owner, key) ? Reflect.get(owner, key) : undefined,
    chart,
  );
}

export function machineAt(chart: Chart, machine: Path): ChartMachine {
  return valueAt(chart, machine) as ChartMachine;
}

export function stateAt(chart: Chart, machine: Path, name: string): ChartState {
  return valueAt(chart, statePath(machine, name)) as ChartState;
}

export function stateNames(machine: ChartMachine): string[] {
  return Object.keys(machine.states).filter((name) => name !== ANY_STATE);
}

/** A machine and all those inside it, each with its path. */
export function machinesIn(
  machine: ChartMachine,
  at: Path = [],
): { at: Path; machine: ChartMachine }[] {
  const inner = Object.entries(machine.states).flatMap(([name, { children = [] }]) =>
    children.flatMap((child, index) => machinesIn(child, childPath(statePath(at, name), index))),
  );
  return [{ at, machine }, ...inner];
}

export function statesIn(top: ChartMachine): ChartState[] {
  return machinesIn(top).flatMap(({ machine }) => Object.values(machine.states));
}

/** Whether a path is `outer`, or leads on from it. */
export function isWithin(path: Path, outer: Path): boolean {
  return outer.every((key, index) => key === path[index]);
}

/** A chart leaves out a list that would be empty. */
export function unlessEmpty<Item>(list: Item[] | undefined): Item[] | undefined {
  return list?.length ? list : undefined;
}
