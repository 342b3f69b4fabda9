import { checkDuration, quote, type Graph, type Selection, type StateId } from '../seam/index.js';
import { checkEvent, type EventName, type Rule } from './book.js';
import { addRule, type Draft } from './edit.js';

type From = Selection | { readonly except: readonly StateId[] };
type To = StateId | NonNullable<Rule['action']>;

interface Options {
  if?: Rule['guard'];
  reenter?: boolean;
  label?: string;
}

/** Checks the lines of a table and turns them into rules. It is documented in `types.ts`. */
export class Table {
  constructor(private readonly graph: Graph) {}

  when(from: From, guard: Rule['guard'], to: StateId, options?: Options): this {
    this.requireFunction('the guard of when()', guard);
    this.graph.find(to);
    return this.add(from, to, { kind: 'when', guard, label: options?.label });
  }

  after(from: From, delay: Rule['delay'], to: To, options?: Options): this {
    if (typeof delay !== 'function') checkDuration(this.graph, 'the delay of after()', delay);
    return this.add(from, to, { kind: 'after', delay, ...this.read(options) });
  }

  onEvent(from: From, event: EventName, to: To, options?: Options): this {
    checkEvent(this.graph, event);
    return this.add(from, to, { kind: 'event', event, ...this.read(options) });
  }

  private read({ if: guard, reenter, label }: Options = {}): Partial<Rule> {
    if (guard !== undefined) this.requireFunction('the option "if"', guard);
    return { guard, reenter, label };
  }

  private add(from: From, to: To, draft: Omit<Draft, 'nodes'>): this {
    const { graph } = this;
    if (typeof to !== 'function') graph.find(to);
    const wildcard = from === '*' || isExcept(from);
    const nodes = graph.select(from === '*' ? [] : isExcept(from) ? [from.except].flat() : from);
    const target = typeof to === 'function' ? { action: to } : { to: graph.node(to) };
    addRule(graph, { ...draft, ...target, nodes, wildcard });
    return this;
  }

  private requireFunction(what: string, value: unknown): void {
    if (typeof value === 'function') return;
    throw this.graph.error('invalid-argument', `${what} is ${quote(value)}. Use a function.`);
  }
}

function isExcept(from: unknown): from is { readonly except: readonly StateId[] } {
  return !!from && typeof from === 'object' && 'except' in from;
}
