// Where rules are kept, and the order in which a state tries them.
import {
  Slot,
  type Cause,
  type EventName,
  type Graph,
  type Hook,
  type Node,
} from '../seam/index.js';
import type { Target, Timer } from '../targets/internal.js';

export interface Rule extends Cause {
  readonly kind: 'when' | 'strategy' | 'after' | 'event';
  /** The states that it holds for, or if it is a wildcard, the only ones that it does not. */
  readonly nodes: Node[];
  /** For a wildcard that `off` has taken from all states but some: those. */
  only: readonly Node[] | undefined;
  readonly wildcard: boolean;
  /** A rule has either a target or a callback. */
  readonly to: Target | undefined;
  readonly callback: Hook | undefined;
  readonly guard: Hook | undefined;
  /** Gives the target its data, in place of an event's payload. */
  readonly data: Hook | undefined;
  /** For a chart's `Default`: where it holds and leads to the current state, the state stays. */
  readonly keepsState: boolean;
  readonly delay: number | Hook;
  readonly event: EventName | undefined;
  readonly reenter: boolean;
  readonly label: string | undefined;
  /** Its place in the order of declaration. */
  readonly order: number;
}

/** What a graph's rules have in common. A state's own are kept with its node. */
export interface Rulebook {
  wildcards: Rule[];
  /** Rises with each edit, so it both orders the rules and outdates the plans. */
  edition: number;
  /** For `timersOf`. */
  readonly planOf: typeof planOf;
}

/** The rules that hold for one state, in the order that they are tried. */
export interface Plan {
  readonly book: Rulebook;
  readonly edition: number;
  readonly polled: readonly Rule[];
  /** In the order declared. */
  readonly timed: readonly Rule[];
  /** Shortest first, unless a delay has to be drawn for each visit. */
  readonly timers: readonly RuleTimer[] | undefined;
  readonly events: ReadonlyMap<EventName, readonly Rule[]>;
}

export interface RuleTimer extends Timer {
  readonly rule: Rule;
}

const books = /* @__PURE__ */ new Slot<Graph, Rulebook>();
const plans = /* @__PURE__ */ new Slot<Node, Plan>();
export const ownRules = /* @__PURE__ */ new Slot<Node, Rule[]>();

export function rulebookOf(graph: Graph): Rulebook {
  return books.get(graph) ?? books.set(graph, { wildcards: [], edition: 0, planOf });
}

export function planOf(graph: Graph, node: Node): Plan {
  const plan = plans.get(node);
  if (plan !== undefined && plan.edition === plan.book.edition) return plan;
  return plans.set(node, makePlan(graph, node));
}

/** A state's `after` rules. A program that has none does not bundle the plans for asking. */
export function timersOf(graph: Graph, node: Node): readonly Rule[] {
  return books.get(graph)?.planOf(graph, node).timed ?? [];
}

/** All of a graph's rules, in the order declared. */
export function allRules(graph: Graph): Rule[] {
  const own = Array.from(graph.nodes.values()).flatMap((node) => ownRules.get(node) ?? []);
  return Array.from(new Set([...rulebookOf(graph).wildcards, ...own])).sort(byOrder);
}

/** Equal ones keep their order. */
export function shortestFirst(
  rules: readonly Rule[],
  delayOf: (rule: Rule) => number,
): RuleTimer[] {
  const timerFor = (rule: Rule, delay = delayOf(rule)): RuleTimer => ({
    rule,
    due: delay,
    duration: delay,
  });
  return rules.map((rule) => timerFor(rule)).sort((a, b) => a.due - b.due);
}

function byOrder(a: Rule, b: Rule): number {
  return a.order - b.order;
}

/** Whether a wildcard holds for a state. */
export function reaches({ nodes, only }: Rule, node: Node): boolean {
  return !nodes.includes(node) && (only?.includes(node) ?? true);
}

function makePlan(graph: Graph, node: Node): Plan {
  const book = rulebookOf(graph);
  const own = [...(ownRules.get(node) ?? [])].sort(byOrder);
  const wild = book.wildcards.filter((rule) => reaches(rule, node)).sort(byOrder);

  const events = new Map<EventName, Rule[]>();
  for (const rule of [...own, ...wild]) {
    if (rule.event === undefined) continue;
    if (!events.has(rule.event)) events.set(rule.event, []);
    events.get(rule.event)?.push(rule);
  }
  const timed = [...own, ...wild].filter((rule) => rule.kind === 'after').sort(byOrder);
  const areFixed = timed.every(({ delay }) => typeof delay === 'number');
  return {
    book,
    edition: book.edition,
    polled: [...wild, ...own].filter((rule) => rule.kind === 'when' || rule.kind === 'strategy'),
    timed,
    timers: areFixed ? shortestFirst(timed, ({ delay }) => delay as number) : undefined,
    events,
  };
}
