// The shape of a tree, for whoever needs to walk one.
import { Slot, type Graph, type Machine, type Node, type Visit } from '../seam/index.js';
import type { Family } from './family.js';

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
  history: boolean | 'deep';
  /** A reload or `clear()` has taken it off its state. */
  isDropped?: true;
}

/** What ties a child to its tree. */
export interface Link {
  readonly parent: Machine;
  /** The family that it last ran in. */
  family?: Family;
}

export const NONE: readonly never[] = [];

/** Replaced, never edited, so that a family can tell whether it is up to date. */
export const regions = /* @__PURE__ */ new Slot<Node, readonly Region[]>();
export const families = /* @__PURE__ */ new Slot<Visit, Family>();
export const links = /* @__PURE__ */ new Slot<Machine, Link>();

export function regionsOf(node: Node): readonly Region[] {
  return regions.get(node) ?? NONE;
}

export function parentOf(machine: Machine): Machine | undefined {
  return links.get(machine)?.parent;
}

/** The visit that a child runs in, or last ran in. */
export function visitAbove(machine: Machine): Visit | undefined {
  return links.get(machine)?.family?.visit;
}

/** The machines inside a visit. Those of one that has ended count until the next one arrives. */
export function childrenOf(visit: Visit | undefined): readonly Machine[] {
  return (visit && families.get(visit)?.active) ?? NONE;
}
