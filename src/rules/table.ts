import { checkEvent } from '../events/internal.js';
import {
  checkDuration,
  checkHook,
  checkSelection,
  isWildcard,
  namedIn,
  quote,
  type EventName,
  type Graph,
  type Hook,
  type Selection,
  type StateId,
} from '../seam/index.js';
import { checkTarget, targetIn } from '../targets/internal.js';
import { addRule, type Draft } from './extra.js';
import { withdrawRules } from './off.js';
import type { Rule } from './plan.js';
import type { Rules } from './types.js';

type To = StateId | object;

interface Options {
  if?: Rule['guard'];
  reenter?: boolean;
  label?: string;
}

/** Checks the lines of a table and turns them into rules. It is documented in `types.ts`. */
export class Table implements Rules {
  constructor(private readonly graph: Graph) {}

  when(from: Selection, guard: Rule['guard'], to: To, options?: Options): this {
    this.requireFunction('the guard of when()', guard);
    if (typeof to === 'function') this.graph.find(to as never); // Only a timer or an event calls back.
    return this.add(from, to, { kind: 'when', guard, label: options?.label });
  }

  after(from: Selection, delay: Rule['delay'], to: To, options?: Options): this {
    if (typeof delay === 'function') checkHook(this.graph, 'the delay of after()', delay);
    else checkDuration(this.graph, 'the delay of after()', delay);
    return this.add(from, to, { kind: 'after', delay, ...this.read(options) });
  }

  onEvent(from: Selection, event: EventName, to: To, options?: Options): this {
    checkEvent(this.graph, event);
    return this.add(from, to, { kind: 'event', event, ...this.read(options) });
  }

  off(from: Selection, event?: EventName): this {
    if (event !== undefined) checkEvent(this.graph, event);
    withdrawRules(this.graph, from, event);
    return this;
  }

  private read({ if: guard, reenter, label }: Options = {}): Partial<Draft> {
    if (guard !== undefined) this.requireFunction('the option "if"', guard);
    return { guard, reenter, label };
  }

  private add(from: Selection, to: To, draft: Omit<Draft, 'nodes'>): this {
    const { graph } = this;
    // Nothing is added until all is known to be good.
    checkSelection(graph, from);
    if (typeof to === 'function') checkHook(graph, 'the callback of a rule', to);
    else checkTarget(graph, to);

    const nodes = graph.select(namedIn(from));
    const outcome =
      typeof to === 'function' ? { callback: to as Hook } : { to: targetIn(graph, to) };
    addRule(graph, { ...draft, ...outcome, nodes, wildcard: isWildcard(from) });
    return this;
  }

  private requireFunction(what: string, value: unknown): void {
    if (typeof value !== 'function')
      throw this.graph.error('invalid-argument', `${what} is ${quote(value)}. Use a function.`);
    checkHook(this.graph, what, value);
  }
}
