// What keeps a running machine right when its chart is replaced under it.
import {
  Visit,
  extend,
  fail,
  pin,
  quote,
  runHooks,
  type Cause,
  type Hook,
  type Machine,
  type Node,
} from '../seam/index.js';

const RELOAD: Cause = { kind: 'reload' };

/** Runs the exit actions that the departing visit entered with. */
export const RUN_EXIT_ACTIONS: Hook = pin((departure) => {
  const { machine, node } = departure;
  const visit =
    machine.visit?.node === node
      ? machine.visit
      : machine.records?.stack?.find((paused) => paused.node === node);
  runHooks(visit?.records?.section?.exit ?? [], departure);
});

/** For a child that has only entry rules. */
function firstEntry(machine: Machine): Node | undefined {
  return machine.records?.home?.regions.find(({ graph }) => graph === machine.graph)?.entries?.[0]
    ?.to;
}

/** Sends a machine whose state has left the chart to the initial one, over any edge. */
export function leaveIfGone(visit: Visit): void {
  const { machine, node } = visit;
  if (node.records?.section?.standing !== 'gone') return;
  // A state that code knows of still exists, and a machine that has gone there since may stay.
  if (!node.records.retired && visit.records?.section?.standing === 'gone') return;

  const { graph, origin } = machine;
  const to =
    graph.initial ?? (origin?.records?.section?.standing === 'gone' ? firstEntry(machine) : origin);
  if (to) extend(graph).change(visit, new Visit(machine, to), RELOAD);
  else
    fail(
      machine,
      graph.error(
        'no-initial',
        `${quote(node.id)} has left the chart. Give the chart an initial state.`,
      ),
    );
}
