import {
  extend,
  extensionOf,
  quote,
  recordsOf,
  type Cause,
  type Graph,
  type Machine,
  type Node,
  type Visit,
} from '../seam/index.js';

export type EventName = string | number;

/** A place that a rule with a computed target can lead to. `origin` is where the machine began. */
export interface Outcome {
  readonly to: Node | 'origin';
  readonly label: string | undefined;
}

export interface Rule extends Cause {
  readonly kind: 'when' | 'strategy' | 'after' | 'event';
  /** The states that it holds for, or if it is a wildcard, the only ones that it does not. */
  readonly nodes: readonly Node[];
  readonly wildcard: boolean;
  /** A rule has one of `to`, `pick` and `action`. */
  readonly to: Node | undefined;
  readonly pick: ((visit: Visit) => Node | undefined) | undefined;
  readonly outcomes: readonly Outcome[];
  readonly action: ((visit: Visit, payload?: unknown) => unknown) | undefined;
  readonly guard: ((visit: Visit, payload?: unknown) => unknown) | undefined;
  readonly delay: number | ((visit: Visit) => unknown);
  readonly reenter: boolean;
  /** Its place in the order of declaration. */
  readonly order: number;
}

/** A graph's rules. A state's own are kept with its node. */
export interface Book {
  wildcards: readonly Rule[];
  /** Rises with each edit, so it both orders the rules and outdates the plans. */
  edition: number;
  /** Hears, for each active machine, of an event that no rule of its tree took. */
  onMissed?: (machine: Machine, event: EventName, payload: unknown) => void;
  /** Hears, for a root, of an event that a rule of its tree took. */
  onTaken?: (root: Machine, event: EventName) => void;
}

/** The rules that hold for one state, in the order that they are tried. */
export interface Plan {
  readonly book: Book;
  readonly edition: number;
  readonly polled: readonly Rule[];
  /** In the order declared. */
  readonly timed: readonly Rule[];
  /** Shortest first, unless a delay has to be drawn for each visit. */
  readonly timers: readonly Timer[] | undefined;
  readonly events: ReadonlyMap<EventName | undefined, readonly Rule[]>;
}

export interface Timer {
  readonly rule: Rule;
  readonly delay: number;
}

declare module '../core/records.js' {
  interface GraphRecords {
    book?: Book;
  }
  interface NodeRecords {
    rules?: Rule[];
    plan?: Plan;
  }
}

export function checkEvent(graph: Graph, event: unknown): void {
  if (typeof event === 'string' || Number.isFinite(event)) return;
  throw graph.error(
    'invalid-argument',
    `an event is named ${quote(event)}. Use a string or a number.`,
  );
}

export function bookOf(graph: Graph): Book {
  return (extend(graph).records.book ??= { wildcards: [], edition: 0 });
}

export function planOf(graph: Graph, node: Node): Plan | undefined {
  const plan = node.records?.plan;
  if (plan && plan.edition === plan.book.edition) return plan;
  const book = extensionOf(graph)?.records.book;
  return book && (recordsOf(node).plan = makePlan(book, node));
}

/** Equal ones keep their order. */
export function shortestFirst(timers: Timer[]): Timer[] {
  return timers.sort((a, b) => a.delay - b.delay);
}

function makePlan(book: Book, node: Node): Plan {
  const byOrder = (a: Rule, b: Rule): number => a.order - b.order;
  const own = [...(node.records?.rules ?? [])].sort(byOrder);
  const wild = book.wildcards.filter((rule) => !rule.nodes.includes(node)).sort(byOrder);

  const events = new Map<EventName | undefined, Rule[]>();
  for (const rule of [...own, ...wild]) {
    if (rule.kind === 'event') events.set(rule.event, [...(events.get(rule.event) ?? []), rule]);
  }
  const timed = [...own, ...wild].filter((rule) => rule.kind === 'after').sort(byOrder);
  const fixed = timed.flatMap((rule) =>
    typeof rule.delay === 'number' ? [{ rule, delay: rule.delay }] : [],
  );
  return {
    book,
    edition: book.edition,
    polled: [...wild, ...own].filter((rule) => rule.kind === 'when' || rule.kind === 'strategy'),
    timed,
    timers: fixed.length === timed.length ? shortestFirst(fixed) : undefined,
    events,
  };
}
