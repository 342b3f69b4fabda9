// The ways out of one state, and what sets each off.
import { taskEdgesOf } from '../../async/internal.js';
import { regionsOf } from '../../nest/internal.js';
import { formatTime } from '../../reasons/internal.js';
import { drawnDelays, planOf, type Rule } from '../../rules/internal.js';
import {
  originOf,
  quote,
  type Graph,
  type Machine,
  type Node,
  type Visit,
} from '../../seam/index.js';
import { scriptsOf } from '../../sequence/internal.js';
import {
  candidatesOf,
  carries,
  timeLeft,
  timerOf,
  type Candidate,
  type Target,
} from '../../targets/internal.js';
import { isWeighted } from '../edges.js';
import { strategyInWords } from './strategy.js';

/** What is being explained. A child that has never run has no machine yet. */
export interface Subject {
  readonly graph: Graph;
  readonly machine: Machine | undefined;
}

export interface Way {
  readonly to: Node;
  /** Put off, as a search passes over most ways. */
  inWords(): string;
}

/** A candidate of a rule or of a sequence's step, which may be in another machine. */
export interface WordedCandidate extends Candidate {
  inWords(to: Node): string;
}

/** The rules of a state in the order that they are tried, then its sequences. */
export function candidatesFrom({ graph, machine }: Subject, from: Node): WordedCandidate[] {
  const plan = planOf(graph, from);
  const visit = machine?.visit?.node === from ? machine.visit : undefined;
  const all: WordedCandidate[] = [];
  for (const rule of plan.polled.concat(plan.timed, ...Array.from(plan.events.values()))) {
    for (const { to, label, graph } of candidatesOf(rule.to, rule.label)) {
      const inWords = (node: Node): string =>
        ruleInWords(rule, node, label, visit) + chanceInWords(rule.to);
      all.push({ to, graph, inWords });
    }
  }
  for (const step of scriptsOf(from).flatMap(({ steps }) =>
    steps.filter((one) => one.kind === 'go'),
  )) {
    const inWords = (): string => `by a sequence${chanceInWords(step.to)}`;
    for (const { to, graph } of candidatesOf(step.to)) all.push({ to, graph, inWords });
  }
  return all;
}

function chanceInWords(target: Target | undefined): string {
  return isWeighted(target) ? ', by chance' : '';
}

/** The candidates that stay within the machine, then the exits of the state's children and its tasks. */
export function waysByRule(subject: Subject, from: Node): Way[] {
  const { graph, machine } = subject;
  const origin = machine ? originOf(machine) : graph.initial;
  const byRules = candidatesFrom(subject, from).flatMap((candidate): Way[] => {
    const to = candidate.to === 'origin' ? origin : candidate.to;
    return to && (candidate.graph ?? graph) === graph
      ? [{ to, inWords: () => candidate.inWords(to) }]
      : [];
  });
  const byExits = regionsOf(from).flatMap(({ exits }) =>
    Array.from(exits).map(([exit, to]): Way => ({
      to,
      inWords: () => `when its child reaches ${quote(exit.name)}`,
    })),
  );
  const byTasks = taskEdgesOf(from).map(({ to, label }): Way => ({
    to,
    inWords: () => (label === 'done' ? 'when its task is done' : 'if its task fails'),
  }));
  return [...byRules, ...byExits, ...byTasks];
}

/** The edges of `allow`. */
export function waysByGo({ graph }: Subject, { row = [] }: Node): Way[] {
  return row.flatMap((id): Way[] => {
    const to = graph.nodes.get(id);
    return to ? [{ to, inWords: () => 'by go()' }] : [];
  });
}

/** `visit` is the current one, if the rule leads out of that. */
function ruleInWords(
  rule: Rule,
  to: Node,
  label: string | undefined,
  visit: Visit | undefined,
): string {
  if (rule.kind === 'strategy') return strategyInWords(rule, to, visit);
  const condition = label ?? 'its guard holds';
  if (rule.kind === 'when') return `when ${condition}`;
  const trigger =
    rule.kind === 'event' ? `on the event ${quote(rule.event)}` : timerInWords(rule, visit);
  if (rule.guard) return `${trigger}, if ${condition}`;
  return label === undefined ? trigger : `${trigger}: ${label}`;
}

function timerInWords(rule: Rule, visit: Visit | undefined): string {
  const delay =
    typeof rule.delay === 'number' ? rule.delay : visit && drawnDelays.get(visit)?.get(rule);
  if (delay === undefined) return 'after a delay that is yet to be drawn';
  if (!visit) return `after ${formatTime(delay)}`;
  const left = Math.max(timeLeft(visit, timerOf(delay), carries.get(visit)), 0);
  return `after ${formatTime(delay)}, with ${formatTime(left)} left`;
}
