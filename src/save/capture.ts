// Walks a tree of machines and visits, and writes it down.
import { isRetired } from '../chart/internal.js';
import {
  NONE,
  childrenOf,
  lacksData,
  longestHistories,
  regionsOf,
  spawnedChildren,
  startedChildrenOf,
  type Region,
} from '../nest/internal.js';
import {
  hasEnded,
  holdOf,
  isAsleep,
  latestVisit,
  originOf,
  origins,
  stopped,
  type Machine,
  type Node,
  type Visit,
} from '../seam/index.js';
import { pausedIn, unwoundStacks } from '../stack/internal.js';
import type { MachineDetails, SavedDormant, SavedMachine, SavedVisit, Snapshot } from './format.js';
import { copyOut, savedTimeOf } from './json.js';
import type { Writer } from './keeper.js';
import { OF_MACHINES, OF_VISITS } from './keepers/index.js';
import { regionMarksOf } from './kinds.js';
import { isDeclared, savedNameOf } from './names.js';

export function captureTree(root: Machine, rerun: boolean): Snapshot {
  const { graph } = root;
  if (graph.initial) savedNameOf(graph, graph.initial); // So that a lack of names shows at once.
  const { status, origin, visit, details } = new Capture(root, root.running, true, rerun).machine();
  const snapshot: Snapshot = { version: 2, dt: root.dt, status, origin, visit, details };
  const start = origins.get(root);
  if (start?.data !== undefined) snapshot.originData = copyOut(graph, start.node.name, start.data);
  return snapshot;
}

/** The capture of one machine. */
class Capture implements Writer {
  private undeclared: Set<Node> | undefined = undefined;

  constructor(
    private readonly source: Machine,
    private readonly isRunning: boolean,
    private readonly history: Region['history'],
    readonly rerun: boolean,
  ) {}

  nameOf(node: Node): string {
    const { graph } = this.source;
    if (!isDeclared(graph, node)) (this.undeclared ??= new Set()).add(node);
    return savedNameOf(graph, node);
  }

  machine(): SavedMachine {
    const { source, isRunning } = this;
    // During an async exit, the machine is saved as it will be on arrival.
    const next = holdOf(source)?.next;
    const latest = next?.machine === source ? next : latestVisit(source);
    // From an exit hook, it is saved with the stack that it had before the change.
    const unwound = isRunning && latest && hasEnded(latest) ? unwoundStacks.get(source) : undefined;
    const top = unwound?.at(-1) ?? latest;
    const origin = originOf(source);
    return {
      status: isRunning ? 'running' : isAsleep(source) ? 'new' : 'stopped',
      origin: origin && (top ?? origins.get(source)) ? this.nameOf(origin) : null,
      visit: top ? this.visit(top) : null,
      details: this.details(isRunning ? top : undefined, unwound ?? pausedIn(source)),
    };
  }

  private details(top: Visit | undefined, paused: readonly Visit[]): MachineDetails | null {
    const { source } = this;
    // A visit that is about to resume is still among the paused.
    const stack = top && paused.length ? paused.filter((visit) => visit !== top) : NONE;
    const dormant = hasIdleChild(source) ? this.dormant(top ? [...stack, top] : NONE) : NONE;
    let details: MachineDetails | undefined;
    if (stack.length) details = { stack: stack.map((visit) => this.visit(visit)) };
    if (dormant.length) details = { ...details, dormant: [...dormant] };
    for (const keeper of OF_MACHINES) details = merge(details, keeper.capture?.(source, this));
    if (!this.undeclared) return details ?? null;

    const undeclared = Array.from(this.undeclared);
    const retired = undeclared.filter(isRetired).map(({ name }) => name);
    details = { ...details, undeclared: undeclared.map(({ name }) => name) };
    return retired.length ? { ...details, retired } : details;
  }

  private visit(visit: Visit): SavedVisit {
    const { source, isRunning } = this;
    const { node, data } = visit;
    const from = visit === holdOf(source)?.next ? source.state : visit.from;
    const saved: SavedVisit = {
      state: this.nameOf(node),
      from: from === undefined ? null : this.nameOf(source.graph.node(from)),
      time: savedTimeOf(visit),
      children: isRunning ? this.children(visit) : [],
      details: null,
    };
    if (saved.children.length) saved.regionMarks = regionMarksOf(node);
    if (isRunning) {
      for (const keeper of OF_VISITS)
        saved.details = merge(saved.details, keeper.capture?.(visit, this));
    }
    // No hook gets the data of a stopped child again, unless history brings it back.
    const isNeeded = isRunning || this.history;
    if (data === undefined ? lacksData.get(visit) : !isNeeded) saved.details = { lacksData: true };
    else if (data !== undefined) saved.data = copyOut(source.graph, node.name, data);
    return saved;
  }

  /** A visit that is saved from its exit hook has stopped its children, but they count as running. */
  private children(visit: Visit): SavedVisit['children'] {
    const started = startedChildrenOf(visit);
    const justStopped = hasEnded(visit) ? new Set(childrenOf(visit)) : undefined;
    return regionsOf(visit.node).map((region, index) => {
      const child = started[index];
      return child ? this.child(child, region, child.running || !!justStopped?.has(child)) : null;
    });
  }

  private dormant(active: readonly Visit[]): readonly SavedDormant[] {
    const children = spawnedChildren.get(this.source);
    // One `FSM` can be the child of several states, and is saved only once.
    const seen = new Set(active.flatMap(startedChildrenOf));
    return Array.from(this.source.graph.nodes.values()).flatMap((node) => {
      const idle = regionsOf(node).map((region) => {
        const child = children?.get(region);
        if (!child || child.running || !stopped.get(child) || seen.has(child)) return null;
        seen.add(child);
        return this.child(child, region, false);
      });
      if (!idle.some(Boolean)) return [];
      return { state: this.nameOf(node), regionMarks: regionMarksOf(node), children: idle };
    });
  }

  private child(child: Machine, region: Region, isRunning: boolean): SavedMachine {
    const history =
      this.history === 'deep' ? 'deep' : (longestHistories.get(child) ?? region.history);
    return new Capture(child, isRunning, history, this.rerun).machine();
  }
}

function hasIdleChild(machine: Machine): boolean {
  const children = spawnedChildren.get(machine);
  if (children) for (const child of children.values()) if (!child.running) return true;
  return false;
}

function merge<Part extends object | null | undefined>(
  earlier: Part,
  part: Part | undefined,
): Part {
  return part ? { ...earlier, ...part } : earlier;
}
