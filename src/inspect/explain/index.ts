import { offspring, resumableVisit, type Region } from '../../nest/internal.js';
import { obstacleInWords } from '../../reasons/internal.js';
import {
  GO,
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
import { directions } from './directions.js';
import { activeChild, locate, type Level } from './locate.js';

/** A state inside one of `S`, as in `'phase3/staggered'`. A numeric state may go by its name. */
type Path<S extends StateId> = `${S extends number ? string : S}/${string}`;

/**
 * In words, what stands between a machine and a state, and which rules lead there. The state may be
 * a child's, at any depth. It calls no guard or score, since those may have effects.
 */
export function explain<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  to: NoInfer<S | Path<S>>,
): string {
  const self = machineOf(machine);
  return explainLevel(self, locate(self, to), []).join('\n');
}

/** `above` holds the names of the active states around the machine. */
function explainLevel(machine: Machine, level: Level, above: readonly string[]): string[] {
  const { node, below } = level;
  const child = below && activeChild(machine, below.region);
  if (below && child) return explainLevel(child, below, [...above, node.name]);

  const heading = above.length ? [`Inside ${quote(above.join('/'))}:`] : [];
  if (!below) return [...heading, ...explainState(machine, level)];
  const isAboutToBe = currentNode(machine) === node && !isStopped(machine) && !holdOf(machine);
  return [
    ...heading,
    `${quote(innermost(level).name)} is inside ${quote(node.name)}, whose child is not active.`,
    ...(isAboutToBe ? ['It starts with the next update.'] : explainState(machine, level)),
    ...explainIdle(machine, level),
  ];
}

function innermost({ node, below }: Level): Node {
  return below ? innermost(below) : node;
}

/** For one of the machine's own states. */
function explainState(machine: Machine, { graph, node: to }: Level): string[] {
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
    return [`Cannot go to ${name} now: ${reasons.join('; ')}.`, ...(detour || [])];
  }
  if (!from) return [`The machine has not started. It can start in ${name}.`];
  return (
    directions({ graph, machine }, from, to) ?? [
      `No rule leads from ${quote(from.name)} to ${name}, but go() can get there.`,
    ]
  );
}

/** For the levels below a state, whose children are yet to start. */
function explainIdle(parent: Machine | undefined, { node: outer, below }: Level): string[] {
  if (!below) return [];
  const { region, graph, node: to } = below;
  const machine = parent && offspring.get(parent)?.get(region);
  const inside = `Inside ${quote(outer.name)},`;
  const recalled = region.history && machine ? resumableVisit(machine, region)?.node : undefined;
  const from = recalled ?? graph.initial;
  const lines = recalled
    ? [`${inside} it comes back to ${quote(recalled.name)}.`]
    : [`${inside} it starts ${startInWords(region)}.`];
  if (from && from !== to) {
    const none = `No rule leads from ${quote(from.name)} to ${quote(to.name)}.`;
    lines.push(...(directions({ graph, machine }, from, to) ?? [none]));
  }
  return [...lines, ...explainIdle(machine, below)];
}

function startInWords({ entry, entries, graph: { initial } }: Region): string {
  const choices = entries?.map(({ to, label }) => `in ${quote(to.name)} if ${label}`) ?? [];
  if (entry && !entries) choices.push('where its entry says');
  if (initial) choices.push(`in ${quote(initial.name)}`);
  return choices.join(', or else ');
}
