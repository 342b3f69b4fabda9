import {
  Machine,
  checkHook,
  declare,
  graphOf,
  idForKey,
  latestVisit,
  machineOf,
  nameOf,
  optionsOf,
  quote,
  visitOf,
  type Describable,
  type Graph,
  type Node,
  type Public,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { childFor } from './children.js';
import { addRegion, contains } from './extras.js';
import { pathsOf } from './paths.js';
import { childrenOf, longestHistories, regionsOf, startedChildrenOf, type Region } from './tree.js';
import type { ContextCheck, NestOptions } from './types.js';

export type { StateOf } from '../targets/internal.js';
export { jump, stateOf } from './jump.js';
export { onTreeChange } from './tree-change.js';
export type { NestOptions } from './types.js';

interface Options {
  entry?: Region['entry'];
  exits?: Record<string, StateId | undefined>;
  final?: readonly StateId[];
  history?: Region['history'];
}

/**
 * Runs `child` for as long as the parent is in `state`. A second call for the same state adds a
 * parallel region. A definition is spawned once per parent machine, with the parent's context.
 */
export function nest<
  S extends StateId,
  T extends Types,
  K extends S,
  C extends StateId,
  U extends Types,
>(
  parent: Describable<S, T>,
  state: K,
  child: Public.FSM<C, U> | (Public.Definition<C, U> & NoInfer<ContextCheck<T, U>>),
  options?: NoInfer<NestOptions<S, T, K, C, U>>,
): void;
export function nest(parent: unknown, state: StateId, child: unknown, options: object = {}): void {
  const graph = graphOf(parent);
  const { entry, exits = {}, final = [], history = false } = optionsOf(graph, options as Options);
  const inner = graphOf(child);
  const fsm = child instanceof Machine ? child : undefined;
  const refuse = (problem: string): Error =>
    graph.error('invalid-nesting', `the child of ${quote(nameOf(graph, state))} ${problem}`);
  if (contains(inner, graph)) throw refuse('contains its own parent. Break the cycle.');
  if (fsm && !(parent instanceof Machine))
    throw refuse('is one machine, which spawns cannot share. Use defineFSM.');
  if (fsm?.running) throw refuse('is already running. Nest it before it starts.');
  if (!entry && !inner.initial)
    throw refuse('has nowhere to start. Give it an initial state or an entry.');
  if (entry && typeof entry !== 'function') throw refuse('has an entry that is no function.');
  if (entry) checkHook(graph, 'the option "entry"', entry);

  const pairs = Object.entries(exits).flatMap(([key, to]) =>
    to === undefined ? [] : [[idForKey(inner, key), to] as const],
  );
  for (const id of [state, ...pairs.map(([, to]) => to)]) graph.find(id);
  for (const id of [...final, ...pairs.map(([from]) => from)]) inner.find(id);
  const node = declare(graph.node(state));
  const region: Region = {
    graph: inner,
    label: inner.options.name,
    fsm,
    entry,
    entries: entry ? undefined : [],
    exits: new Map(pairs.map(([from, to]) => [declare(inner.node(from)), declare(graph.node(to))])),
    final: new Set(inner.select(final).map(declare)),
    history,
  };
  addRegion(graph, node, region);
  if (!fsm) return;
  childFor(machineOf(parent), region);
  if (history && longestHistories.get(fsm) !== 'deep') longestHistories.set(fsm, history);
}

/** A guard: true when the current state has children, and each is in one of its `final` states. */
export function finished(visit: { readonly machine: unknown }): boolean {
  const parent = visitOf(visit);
  const regions = regionsOf(parent.node);
  const children = startedChildrenOf(parent);
  for (let index = 0; index < regions.length; index++) {
    const child = children[index];
    if (!child || !regions[index]?.final.has(latestVisit(child)?.node as Node)) return false;
  }
  return regions.length > 0;
}

/** The active machine, at any depth inside `machine`, that is `child` or was spawned from it. */
export function childOf<S extends StateId, T extends Types, C extends StateId, U extends Types>(
  machine: Runnable<S, T>,
  child: Describable<C, U>,
): Public.Machine<C, U> | undefined;
export function childOf(machine: unknown, child: unknown): unknown {
  const self = machineOf(machine);
  const graph = graphOf(child);
  return self.running ? findChild(self, graph) : undefined;
}

/** Every active branch from the top down, as in `[['alive', 'run'], ['alive', 'aim']]`. */
export function activePaths<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
): [S, ...StateId[]][];
export function activePaths(machine: unknown): StateId[][] {
  return pathsOf(machineOf(machine));
}

function activeChildren(machine: Machine): readonly Machine[] {
  return childrenOf(latestVisit(machine));
}

function findChild(machine: Machine, graph: Graph): Machine | undefined {
  const candidates = [...activeChildren(machine)];
  for (const candidate of candidates) {
    if (candidate.graph === graph) return candidate;
    candidates.push(...activeChildren(candidate));
  }
  return undefined;
}
