// The shape of a tree, for whoever needs to walk one.
import {
  Slot,
  attach,
  links as coreLinks,
  type Extra,
  type Graph,
  type Machine,
  type Node,
  type Visit,
} from '../seam/index.js';

/** One call of `nest`: a child under one state. */
export interface Region {
  readonly graph: Graph;
  /** The name that the user gave the child, by which a snapshot knows it. */
  readonly label?: string | undefined;
  /** The child itself if it is an `FSM`. Otherwise one is spawned per parent machine. */
  readonly fsm: Machine | undefined;
  entry: ((visit: Visit) => unknown) | undefined;
  /** Where `entry` can lead, where that is known. */
  entries: readonly { readonly to: Node; readonly label: string }[] | undefined;
  /** From the child's state to the parent's. */
  exits: ReadonlyMap<Node, Node>;
  final: ReadonlySet<Node>;
  history: boolean | 'deep';
  /** A reload or `clear()` has taken it off its state. */
  isDropped?: true;
}

/** One level down: a state, and one of its regions. */
export interface Leg {
  readonly node: Node;
  readonly region: Region;
}

/** What ties a child to its tree. */
export interface Link {
  readonly parent: Machine;
  /** The family that it last ran in, and as which region. */
  family?: Family;
  region?: Region;
}

/** The children of one visit. `family.ts` starts, ticks and stops them. */
export interface Family {
  readonly visit: Visit;
  /** The state's regions when the family last caught up with them. */
  regions: readonly Region[];
  /** One for each region, or a gap if its child is yet to start or was running elsewhere. */
  children: (Machine | undefined)[];
  /** Kept beside the array, which for a crowd of trees is two cache misses away. */
  firstChild: Machine | undefined;
  /** The regions whose children are still to be started, if there are any. */
  waiting: Set<Region> | undefined;
  /** Those that were running when the visit ended. */
  stoppedChildren: readonly Machine[] | undefined;
}

export const NONE: readonly never[] = [];

/** A state's regions, and a copy of them that is never edited, so that a family can tell it is stale. */
export const regions = /* @__PURE__ */ new Slot<
  Node,
  { readonly all: Region[]; copy: readonly Region[] | undefined }
>();
export const families = /* @__PURE__ */ new Slot<Visit, Family>();
/** Set on a visit that history has brought back: whether its children come back too. */
export const recalled = /* @__PURE__ */ new Slot<Visit, boolean>();
/** Set on a child's last visit if a snapshot left its data out, so that history passes it over. */
export const lacksData = /* @__PURE__ */ new Slot<Visit, true>();
/** On an `FSM`, which may be the child of several states: the most that any of them remembers. */
export const longestHistories = /* @__PURE__ */ new Slot<Machine, true | 'deep'>();
/** Every child made so far. One that is not running still holds its history. */
export const spawnedChildren = /* @__PURE__ */ new Slot<Machine, Map<Region, Machine>>();
export const links = coreLinks as Slot<Machine, Link>;

export function regionsOf(node: Node): readonly Region[] {
  const own = regions.get(node);
  return own === undefined ? NONE : (own.copy ??= [...own.all]);
}

/** Each region of a graph, with its state. */
export function legsIn(graph: Graph): Leg[] {
  return Array.from(graph.nodes.values()).flatMap((node) =>
    regionsOf(node).map((region) => ({ node, region })),
  );
}

/** A graph, and then all that are nested in it. */
export function graphsIn(top: Graph): Set<Graph> {
  const graphs = new Set([top]);
  for (const graph of graphs) for (const { region } of legsIn(graph)) graphs.add(region.graph);
  return graphs;
}

/** Attaches an extra that `spreads`, or any other to the one graph. */
export function spread(graph: Graph, extra: Extra): void {
  if (attach(graph, extra) && extra.spreads)
    for (const { region } of legsIn(graph)) spread(region.graph, extra);
}

export function parentOf(machine: Machine): Machine | undefined {
  return links.get(machine)?.parent;
}

/** Whether history may bring a child back: its own, or deep history further up. */
export function hasHistory(machine: Machine, mustBeDeep = false): boolean {
  const { region, parent } = links.get(machine) ?? {};
  const history = mustBeDeep ? region?.history === 'deep' : !!region?.history;
  return history || (!!parent && hasHistory(parent, true));
}

/** The visit that a child runs in, or last ran in. */
export function visitAbove(machine: Machine): Visit | undefined {
  return links.get(machine)?.family?.visit;
}

/** The machines inside a visit. Those of one that has ended count until the next one arrives. */
export function childrenOf(visit: Visit | undefined): readonly Machine[] {
  const family = visit && families.get(visit);
  if (!family) return NONE;
  return (
    family.stoppedChildren ?? family.children.filter((child): child is Machine => !!child?.running)
  );
}

/** Those of them whose regions the state still has. The others only wait for a tick to stop them. */
export function currentChildrenOf(visit: Visit | undefined): readonly Machine[] {
  return childrenOf(visit).filter((child) => !links.get(child)?.region?.isDropped);
}

/** For each region that the state has now, its child, once that has been started in this visit. */
export function startedChildrenOf(visit: Visit): readonly (Machine | undefined)[] {
  const family = families.get(visit);
  const current = regionsOf(visit.node);
  if (!current.length) return NONE;
  if (family?.regions === current) return family.children;
  const started = new Map(family?.regions.map((region, index) => [region, family.children[index]]));
  return current.map((region) => started.get(region));
}

/** The child of one region, once that has been started in this visit. */
export function childIn(visit: Visit, region: Region): Machine | undefined {
  const family = families.get(visit);
  return family?.children[family.regions.indexOf(region)];
}

/** Whether a family has followed every change to its state's regions. */
export function isInSync({ visit, regions: known, waiting }: Family): boolean {
  return known === regionsOf(visit.node) && waiting === undefined;
}
