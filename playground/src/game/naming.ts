// A game's states may be numbers. The diagram and the trace go by their names.
import type { StateId } from 'enum-fsm';
import type { Description, Edge, StateDescription } from 'enum-fsm/inspect';
import { descriptionAt } from '../answers/places';
import { findNamed } from '../chart/names';
import { ancestorsOf, type Path } from '../chart/path';
import type { Activity, Entry } from './messages';

function stateAmong(machines: readonly Description[], id: StateId): StateDescription | undefined {
  return machines.flatMap(({ states }) => states).find(({ state }) => state === id);
}

function nameAmong(machines: readonly Description[], id: StateId): string {
  return stateAmong(machines, id)?.name ?? String(id);
}

/** With each state's name in the place of its value, as far as a figure reads them. */
export function byName(machine: Description, top: Description = machine): Description {
  const name = (id: StateId): string => nameAmong([machine], id);
  return {
    ...machine,
    initial: machine.initial === null ? null : name(machine.initial),
    states: machine.states.map((state) => ({
      ...state,
      state: state.name,
      children: state.children.map((child) => byName(child, top)),
    })),
    edges: machine.edges.map((edge) => ({
      ...edge,
      from: name(edge.from),
      except: edge.except.map(name),
      to: edge.jump?.name ?? (edge.to === null ? null : name(edge.to)),
      jump: edge.jump && jumpByName(edge.jump, top),
    })),
  };
}

function jumpByName(jump: NonNullable<Edge['jump']>, top: Description): Edge['jump'] {
  let machines = [top];
  const within = jump.within?.map(({ state: id, region }) => {
    const state = stateAmong(machines, id);
    machines = state?.children.slice(region, region + 1) ?? [];
    return { state: state?.name ?? id, region };
  });
  return { ...jump, within: within ?? null };
}

/** An entry does not say which region it is from, so the first that has the state names it. */
export function entryByName(entry: Entry, top: Description): Entry {
  let machines = [top];
  const path = entry.path.map((id) => {
    const state = stateAmong(machines, id);
    machines = state?.children ?? [];
    return state?.name ?? id;
  });
  const name = (id: StateId | undefined): string | undefined =>
    id === undefined ? id : nameAmong(machines, id);
  return { ...entry, path, from: name(entry.from), to: name(entry.to) };
}

export function withActivity(machine: Description, activity: Activity | null = null): Description {
  const states = machine.states.map((state) => {
    if (state.state !== activity?.state) return state;
    const children = state.children.map((it, region) => withActivity(it, activity.inside[region]));
    return { ...state, active: true, children };
  });
  return { ...machine, states };
}

/** The state at a path and those around it, if the game has them all. */
function statesAlong(top: Description, path: Path): StateDescription[] | undefined {
  const states = ancestorsOf(path).map((name, depth) =>
    findNamed(descriptionAt(top, path.slice(0, 4 * depth))?.states ?? [], name),
  );
  return states.length && states.every((it) => it !== undefined) ? states : undefined;
}

export function valuesAlong(top: Description, path: Path): StateId[] | undefined {
  return statesAlong(top, path)?.map(({ state }) => state);
}

/** A state's path with the names as the game spells them, which its chart need not. */
export function pathInGame(top: Description, path: Path): Path | undefined {
  return statesAlong(top, path)?.reduce<Path>(
    (renamed, { name }, depth) => renamed.with(4 * depth + 1, name),
    path,
  );
}
