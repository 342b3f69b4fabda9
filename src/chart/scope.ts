// The machines of a tree as a path sees them, whether the chart or code has put them there.
import { regionsOf } from '../nest/internal.js';
import { nameOf, type Graph, type Node, type StateId } from '../seam/index.js';
import { Names } from './names.js';
import { isChartOnly, isRetired, sections } from './sections.js';

/** One machine. */
export interface Scope {
  readonly states: Names<StateId>;
  readonly graph: () => Graph;
  /** For a machine of the chart: the states that the chart names. */
  readonly mentioned?: Set<StateId>;
  /** For one that code has nested. */
  readonly nested?: Graph;
  inside(state: StateId): Scope[];
}

/** The states that code has given a machine, by every name that they go by. */
export function statesInCode(graph: Graph): Names<StateId> {
  return namesOf(graph, (node) => !isChartOnly(node));
}

/** The children that code has nested under a state of the chart's machine. */
export function scopesInCode(graph: Graph, state: StateId): Scope[] {
  const node = graph.nodes.get(state);
  if (!node) return [];
  const loaded = sections.get(node)?.regions ?? [];
  return regionsOf(node)
    .filter((region) => !loaded.includes(region))
    .map((region) => scopeOf(region.graph));
}

function scopeOf(graph: Graph): Scope {
  return {
    states: namesOf(graph, (node) => !isRetired(node)),
    graph: () => graph,
    nested: graph,
    inside: (state) => regionsOf(graph.node(state)).map((region) => scopeOf(region.graph)),
  };
}

function namesOf(graph: Graph, counts: (node: Node) => boolean): Names<StateId> {
  const ids = Array.from(graph.nodes.values())
    .filter(counts)
    .map(({ id }) => id);
  const { states = [] } = graph.options;
  const keys = Array.isArray(states)
    ? []
    : Object.entries(states).filter(([, id]) => graph.nodes.has(id));
  return new Names([...ids.map((id) => [nameOf(graph, id), id] as const), ...keys]);
}
