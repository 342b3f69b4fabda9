import { regionsOf } from '../nest/region.js';
import { planOf, type Rule } from '../rules/book.js';
import { timeLeft } from '../rules/timers.js';
import {
  heldOf,
  machineOf,
  nameOf,
  quote,
  type Machine,
  type Node,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { obstacles } from './obstacles.js';
import { formatTime } from './words.js';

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
  const blocked = obstacles(self, to);
  const held = heldOf(self);
  if (held)
    blocked.unshift(
      `an exit is under way, towards ${quote(nameOf(held.machine.graph, held.state))}`,
    );
  if (self.visit?.records?.paused) blocked.unshift('the machine is inside a paused state');
  if (blocked.length) return `Cannot go to ${name} now: ${blocked.join('; ')}.`;

  const from = self.visit?.node ?? graph.initial;
  if (!from) return `The machine has not started. It can start in ${name}.`;
  const ways = waysTo(self, from, graph.find(to));
  const source = quote(nameOf(graph, from.id));
  if (!ways.length) return `No rule leads from ${source} to ${name}, but go() can get there.`;
  return [`From ${source}, it goes to ${name}:`, ...ways.map((way) => `- ${way}`)].join('\n');
}

function waysTo(machine: Machine, from: Node, to: Node): string[] {
  const plan = planOf(machine.graph, from);
  const rules = plan ? [...plan.polled, ...plan.timed, ...[...plan.events.values()].flat()] : [];
  const origin = machine.origin ?? machine.graph.initial;
  const byRules = rules.flatMap((rule) =>
    rule.outcomes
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
  const delay = typeof rule.delay === 'number' ? rule.delay : visit?.records?.drawn?.get(rule);
  if (delay === undefined) return 'after a delay that is yet to be drawn';
  const left = visit ? Math.max(timeLeft(visit, delay), 0) : delay;
  return `after ${formatTime(delay)}, with ${formatTime(left)} left`;
}
