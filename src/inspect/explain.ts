import { regionsOf } from '../nest/internal.js';
import { formatTime, obstacleInWords } from '../reasons/internal.js';
import { drawnDelays, planOf, type Rule } from '../rules/internal.js';
import {
  GO,
  currentNode,
  holdOf,
  isStopped,
  machineOf,
  nameOf,
  originOf,
  outcomesOf,
  quote,
  timeLeft,
  whyClosed,
  type Machine,
  type Node,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { isPaused } from '../stack/internal.js';

/**
 * In words, what stands between a machine and a state, or else which rules lead there.
 * It calls no guard, since guards may have effects.
 */
export function explain<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  to: NoInfer<S>,
): string {
  const self = machineOf(machine);
  const { graph } = self;
  const name = quote(nameOf(graph, to));
  const from = currentNode(self);
  const node = { ...graph.find(to), name: nameOf(graph, to) };
  const obstacle = isStopped(self) ? 'stopped' : whyClosed(self, from, graph.find(to), GO);
  const blocked = obstacle
    ? [obstacleInWords(obstacle, self, from, graph.nodes.get(to) ?? node)]
    : [];
  const next = holdOf(self)?.next;
  if (next) blocked.unshift(`an exit is under way, towards ${quote(next.node.name)}`);
  if (self.visit && isPaused(self.visit))
    blocked.unshift(obstacleInWords('paused', self, from, node));
  if (blocked.length) return `Cannot go to ${name} now: ${blocked.join('; ')}.`;

  if (!from) return `The machine has not started. It can start in ${name}.`;
  const ways = waysTo(self, from, graph.find(to));
  const source = quote(nameOf(graph, from.id));
  if (!ways.length) return `No rule leads from ${source} to ${name}, but go() can get there.`;
  return [`From ${source}, it goes to ${name}:`, ...ways.map((way) => `- ${way}`)].join('\n');
}

function waysTo(machine: Machine, from: Node, to: Node): string[] {
  const plan = planOf(machine.graph, from);
  const rules = [...plan.polled, ...plan.timed, ...[...plan.events.values()].flat()];
  const origin = originOf(machine);
  const byRules = rules.flatMap((rule) =>
    outcomesOf(rule.to, rule.label)
      .filter((outcome) => (outcome.to === 'origin' ? origin : outcome.to) === to)
      .map(({ label }) => ruleInWords(machine, rule, label)),
  );
  const byExits = regionsOf(from).flatMap(({ graph, exits }) =>
    [...exits]
      .filter(([, target]) => target === to)
      .map(([exit]) => `when its child reaches ${quote(nameOf(graph, exit.id))}`),
  );
  return [...byRules, ...byExits];
}

function ruleInWords(machine: Machine, rule: Rule, label: string | undefined): string {
  if (rule.kind === 'strategy') return 'when it has the best score';
  if (rule.kind === 'when') return `when ${label ?? 'its guard holds'}`;
  const note = rule.guard
    ? `, if ${label ?? 'its guard holds'}`
    : label === undefined
      ? ''
      : `: ${label}`;
  return `${rule.kind === 'event' ? `on the event ${quote(rule.event)}` : timerInWords(machine, rule)}${note}`;
}

function timerInWords({ visit }: Machine, rule: Rule): string {
  const delay =
    typeof rule.delay === 'number' ? rule.delay : visit && drawnDelays.get(visit)?.get(rule);
  if (delay === undefined) return 'after a delay that is yet to be drawn';
  const left = visit ? Math.max(timeLeft(visit, delay), 0) : delay;
  return `after ${formatTime(delay)}, with ${formatTime(left)} left`;
}
