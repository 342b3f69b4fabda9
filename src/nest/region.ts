import {
  Machine,
  Status,
  extend,
  recordsOf,
  type Graph,
  type Node,
  type Visit,
} from '../seam/index.js';

/** One call of `nest`: a child under one state. */
export interface Region {
  readonly graph: Graph;
  /** The child itself if it is an `FSM`. Otherwise one is spawned per parent machine. */
  readonly fsm: Machine | undefined;
  entry: ((visit: Visit) => unknown) | undefined;
  /** Where `entry` can lead, where that is known. */
  entries: readonly { readonly to: Node; readonly label: string }[] | undefined;
  /** From the child's state to the parent's. */
  exits: ReadonlyMap<Node, Node>;
  final: ReadonlySet<Node>;
  history: boolean;
}

declare module '../core/records.js' {
  interface NodeRecords {
    /** Replaced, never edited, so that a visit can tell whether its children are up to date. */
    regions?: readonly Region[];
  }
  interface MachineRecords {
    /** Every child made so far. One that is not running still holds its history. */
    children?: Map<Region, Machine>;
  }
}

export const NO_REGIONS: readonly Region[] = [];

export function regionsOf(node: Node): readonly Region[] {
  return node.records?.regions ?? NO_REGIONS;
}

/** A machine's child for a region, spawned on first use. */
export function childFor(parent: Machine, region: Region): Machine {
  const child = parent.records?.children?.get(region) ?? addChild(parent, region);
  if (!child.running && child.records?.parent !== parent) adopt(parent, child);
  return child;
}

function addChild(parent: Machine, region: Region): Machine {
  const child = region.fsm ?? new Machine(region.graph, parent.context);
  (recordsOf(parent).children ??= new Map<Region, Machine>()).set(region, child);
  return child;
}

function adopt(parent: Machine, child: Machine): void {
  extend(child.graph);
  recordsOf(child).parent = parent;
  child.status = Status.Stopped;
  child.root = parent.root;
  child.start = child.update = refuseToRun;
  for (const grandchild of child.records?.children?.values() ?? []) {
    if (!grandchild.running) adopt(child, grandchild);
  }
}

function refuseToRun(this: Machine): never {
  throw this.graph.error('invalid-nesting', 'is nested. Start and update its root instead.');
}

/** Whether `inner` is `outer`, or is nested anywhere inside it. */
export function contains(outer: Graph, inner: Graph): boolean {
  const graphs = new Set([outer]);
  for (const graph of graphs) {
    for (const node of graph.nodes.values())
      for (const region of regionsOf(node)) graphs.add(region.graph);
  }
  return graphs.has(inner);
}
