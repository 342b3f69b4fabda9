// What keeps a running machine right when its chart is replaced under it.
import { links } from '../nest/internal.js';
import {
  Order,
  Slot,
  Visit,
  attach,
  change,
  dropped,
  fail,
  originOf,
  quote,
  type Cause,
  type Extra,
  type Graph,
  type Machine,
  type Node,
  type StateId,
} from '../seam/index.js';
import { introduced, isDropped, isRetired, sections, type Section } from './sections.js';

const RELOAD: Cause = { kind: 'reload' };

/** The state's section on entry, if that has exit actions. */
export const enteredWith = /* @__PURE__ */ new Slot<Visit, Section>();
/** Whether a visit is to be sent on, where its entry or a snapshot has settled that for an era. */
const verdicts = /* @__PURE__ */ new Slot<Visit, { isStranded: boolean; era: number }>();

export const remembering: Extra = {
  order: Order.Reload,
  beforeEnter(visit) {
    rememberSection(visit);
    return undefined;
  },
  hydrated: rememberSection,
  clearing(graph) {
    if (graph.options.initial === undefined) graph.initial = undefined;
  },
};

/** Only for a graph that has dropped a state. */
export const evacuating: Extra = {
  order: Order.Reload,
  beforeTick: leaveIfStranded,
  planning(visit, agenda) {
    if (isStranded(visit) && refugeOf(visit.machine)) agenda.add(0);
  },
};

export function rememberSection(visit: Visit): void {
  const { node } = visit;
  const section = sections.get(node);
  if (section?.exit?.length) enteredWith.set(visit, section);
  // A state that code knows of still exists, and a machine that goes there now may stay.
  if (isDropped(node) && !isRetired(node)) setStranded(visit, false);
}

/** Whether a visit's state has left the chart under it. */
export function isStranded(visit: Visit): boolean {
  const verdict = verdicts.get(visit);
  return verdict && verdict.era === eraOf(visit.node) ? verdict.isStranded : isDropped(visit.node);
}

export function setStranded(visit: Visit, isStranded: boolean): void {
  verdicts.set(visit, { isStranded, era: eraOf(visit.node) });
  attach(visit.machine.graph, evacuating);
}

function eraOf(node: Node): number {
  return sections.get(node)?.era ?? 0;
}

/** Makes a state one that a reload has dropped. */
export function retire(graph: Graph, id: StateId): void {
  const node = graph.node(id);
  attach(graph, evacuating);
  dropped.set(node, true);
  node.disabled = true;
  introduced.set(node, true);
  sections.set(node, { mention: 'dropped' });
}

/** Where a stranded machine goes. A child may have only entry rules. */
function refugeOf(machine: Machine): Node | undefined {
  const origin = originOf(machine);
  const firstEntry = links.get(machine)?.region?.entries?.[0]?.to;
  return machine.graph.initial ?? (isDropped(origin) ? firstEntry : origin);
}

/** Sends a stranded machine to the initial state, over any edge. */
function leaveIfStranded(machine: Machine): void {
  const { graph } = machine;
  const visit = machine.visit as Visit;
  if (!isStranded(visit)) return;

  const to = refugeOf(machine);
  const problem = `${quote(visit.node.name)} has left the chart. Give the chart an initial state.`;
  if (to) change(visit, new Visit(machine, to), RELOAD);
  else fail(machine, graph.error('no-initial', problem));
}
