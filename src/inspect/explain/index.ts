import { checksOn } from '../../async/internal.js';
import { Elsewhere, resumableVisit, type Region } from '../../nest/internal.js';
import { obstacleInWords } from '../../reasons/internal.js';
import {
  GO,
  catchUp,
  currentNode,
  holdOf,
  isStopped,
  machineOf,
  quote,
  whyClosed,
  type Machine,
  type Node,
  type Runnable,
  type StateId,
  type Types,
} from '../../seam/index.js';
import { isPaused } from '../../stack/internal.js';
import type { StateOf } from '../../targets/internal.js';
import { machinesAlong } from '../sites.js';
import { directions } from './directions.js';
import { Jumps } from './jumps.js';
import { activeChild, locate, locateInTree, type Location } from './locate.js';
import { waitingSteps } from './sequences.js';
import type { Subject } from './ways.js';

/** A state inside one of `S`, as in `'phase3/staggered'`. A numeric state may go by its name. */
type Path<S extends StateId> = `${S extends number ? string : S}/${string}`;

/**
 * In words, what stands between a machine and a state, and which rules lead there. The state may be
 * a child's, at any depth, or any that `stateOf` names. It calls no guard or score, since those may have effects.
 */
export function explain<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  to: NoInfer<S | Path<S>> | StateOf<never>,
): string {
  const self = machineOf(machine);
  catchUp(self);
  const jumps = new Jumps(self.root);
  const lines =
    to instanceof Elsewhere
      ? explainLevel(self.root, locateInTree(self, to.graph, to.node), [], jumps)
      : explainLevel(self, locate(self, to as StateId), [], jumps);
  return lines.join('\n');
}

/** `above` holds the names of the active states around the machine. */
function explainLevel(
  machine: Machine,
  location: Location,
  above: readonly string[],
  jumps: Jumps,
): string[] {
  const { target } = location;
  const [leg, ...legs] = location.legs;
  const child = leg && activeChild(machine, leg.region);
  if (child) return explainLevel(child, { legs, target }, [...above, leg.node.name], jumps);

  const heading = above.length ? [`Inside ${quote(above.join('/'))}:`] : [];
  if (!leg) return [...heading, ...explainState(machine, target, jumps)];
  const { node } = leg;
  const isAboutToBe = currentNode(machine) === node && !isStopped(machine) && !holdOf(machine);
  return [
    ...heading,
    `${quote(target.name)} is inside ${quote(node.name)}, whose child is not active.`,
    ...(isAboutToBe ? ['It starts with the next update.'] : explainState(machine, node, jumps)),
    ...explainIdle(machine, location, jumps),
  ];
}

/** For one of the machine's own states. */
function explainState(machine: Machine, to: Node, jumps: Jumps): string[] {
  return [...explainEdge(machine, to, jumps), ...waitingSteps(machine.visit)];
}

function explainEdge(machine: Machine, to: Node, jumps: Jumps): string[] {
  const { graph } = machine;
  const from = currentNode(machine);
  const name = quote(to.name);
  const obstacle = isStopped(machine) ? 'stopped' : whyClosed(machine, from, to, GO);
  const next = holdOf(machine)?.next;
  const reasons = [
    machine.visit && isPaused(machine.visit) && obstacleInWords('paused', machine, from, to),
    next && `an exit is under way, towards ${quote(next.node.name)}`,
    obstacle && obstacleInWords(obstacle, machine, from, to),
  ].filter((reason) => typeof reason === 'string');

  if (reasons.length) {
    const detour = from && obstacle === 'no-edge' && directions({ graph, machine }, from, to);
    return [
      `Cannot go to ${name} now: ${reasons.join('; ')}.`,
      ...(detour || []),
      ...(obstacle === 'no-edge' ? (jumps.into(to) ?? []) : []),
    ];
  }
  if (!from) return [`The machine has not started. It can start in ${name}.`];
  if (checksOn(graph, from, to).length)
    return [
      `The edge from ${quote(from.name)} to ${name} has a precondition, so it needs attempt().`,
    ];
  return (
    waysInWords({ graph, machine }, from, to, jumps) ?? [
      `No rule leads from ${quote(from.name)} to ${name}, but go() can get there.`,
    ]
  );
}

/** `undefined` if no rule, sequence or jump leads there. */
function waysInWords(subject: Subject, from: Node, to: Node, jumps: Jumps): string[] | undefined {
  const own = directions(subject, from, to);
  const others = jumps.into(to);
  return own || others ? [...(own ?? []), ...(others ?? [])] : undefined;
}

/** For the levels below a state, whose children are yet to start. */
function explainIdle(top: Machine, { legs, target }: Location, jumps: Jumps): string[] {
  const machines = machinesAlong(top, legs);
  return legs.flatMap(({ node, region }, depth) => {
    const { graph } = region;
    const machine = machines[depth + 1];
    const to = legs[depth + 1]?.node ?? target;
    const recalled = region.history && machine ? resumableVisit(machine, region)?.node : undefined;
    const from = recalled ?? graph.initial;
    const start = recalled
      ? `Inside ${quote(node.name)}, it comes back to ${quote(recalled.name)}.`
      : `Inside ${quote(node.name)}, it starts ${startInWords(region)}.`;
    if (!from || from === to) return [start];
    const none = `No rule leads from ${quote(from.name)} to ${quote(to.name)}.`;
    return [start, ...(waysInWords({ graph, machine }, from, to, jumps) ?? [none])];
  });
}

function startInWords({ entry, entries, graph: { initial } }: Region): string {
  const choices = entries?.map(({ to, label }) => `in ${quote(to.name)} if ${label}`) ?? [];
  if (entry && !entries) choices.push('where its entry says');
  if (initial) choices.push(`in ${quote(initial.name)}`);
  return choices.join(', or else ');
}
