import {
  checkDuration,
  checkHook,
  quote,
  type EventName,
  type Graph,
  type Hook,
  type Selection,
  type StateId,
} from '../seam/index.js';
import { checkTarget, targetIn } from '../targets/internal.js';
import { checkEvent } from './events.js';
import { addRule, type Draft } from './extra.js';
import type { Rule } from './plan.js';
import type { Rules } from './types.js';

type From = Selection | { readonly except: readonly StateId[] };
type To = StateId | object;

interface Options {
  if?: Rule['guard'];
  reenter?: boolean;
  label?: string;
}

/** Checks the lines of a table and turns them into rules. It is documented in `types.ts`. */
export class Table implements Rules {
  constructor(private readonly graph: Graph) {}

  when(from: From, guard: Rule['guard'], to: To, options?: Options): this {
    this.requireFunction('the guard of when()', guard);
    if (typeof to === 'function') this.graph.find(to as never); // Only a timer or an event calls back.
    return this.add(from, to, { kind: 'when', guard, label: options?.label });
  }

  after(from: From, delay: Rule['delay'], to: To, options?: Options): this {
    if (typeof delay === 'function') checkHook(this.graph, 'the delay of after()', delay);
    else checkDuration(this.graph, 'the delay of after()', delay);
    return this.add(from, to, { kind: 'after', delay, ...this.read(options) });
  }

  onEvent(from: From, event: EventName, to: To, options?: Options): this {
    checkEvent(this.graph, event);
    return this.add(from, to, { kind: 'event', event, ...this.read(options) });
  }

  private read({ if: guard, reenter, label }: Options = {}): Partial<Draft> {
    if (guard !== undefined) this.requireFunction('the option "if"', guard);
    return { guard, reenter, label };
  }

  private add(from: From, to: To, draft: Omit<Draft, 'nodes'>): this {
    const { graph } = this;
    const wildcard = from === '*' || isExcept(from);
    const sources = from === '*' ? [] : [isExcept(from) ? from.except : from].flat();
    // Nothing is added until all is known to be good.
    for (const source of sources) graph.find(source);
    if (typeof to === 'function') checkHook(graph, 'the callback of a rule', to);
    else checkTarget(graph, to);

    const nodes = graph.select(sources);
    const outcome =
      typeof to === 'function' ? { callback: to as Hook } : { to: targetIn(graph, to) };
    addRule(graph, { ...draft, ...outcome, nodes, wildcard });
    return this;
  }

  private requireFunction(what: string, value: unknown): void {
    if (typeof value !== 'function')
      throw this.graph.error('invalid-argument', `${what} is ${quote(value)}. Use a function.`);
    checkHook(this.graph, what, value);
  }
}

function isExcept(from: unknown): from is { readonly except: readonly StateId[] } {
  return !!from && typeof from === 'object' && 'except' in from;
}
