import { checkEvent } from '../events/internal.js';
import {
  checkDuration,
  checkHook,
  checkSelection,
  declare,
  isWildcard,
  namedIn,
  optionsOf,
  quote,
  type EventName,
  type Graph,
  type Hook,
  type Selection,
  type StateId,
} from '../seam/index.js';
import { checkTarget, targetIn } from '../targets/internal.js';
import { addRule } from './extra.js';
import { withdrawRules } from './off.js';
import type { Rule } from './plan.js';
import type { Rules } from './types.js';

type To = StateId | object;

interface Options {
  if?: Rule['guard'];
  data?: Rule['data'];
  reenter?: boolean;
  label?: string | undefined;
}

/** Checks the lines of a table and turns them into rules. It is documented in `types.ts`. */
export class Table implements Rules {
  constructor(private readonly graph: Graph) {}

  when(from: Selection, guard: Rule['guard'], to: To, options?: Options): this {
    this.requireFunction('the guard of when()', guard);
    if (typeof to === 'function') this.graph.find(to as never); // Only a timer or an event calls back.
    const { data, label } = optionsOf(this.graph, options);
    return this.add('when', from, to, { if: guard, data, label });
  }

  after(from: Selection, delay: Rule['delay'], to: To, options?: Options): this {
    if (typeof delay === 'function') checkHook(this.graph, 'the delay of after()', delay);
    else checkDuration(this.graph, 'the delay of after()', delay);
    return this.add('after', from, to, options, delay);
  }

  onEvent(from: Selection, event: EventName, to: To, options?: Options): this {
    checkEvent(this.graph, event);
    if (event === '*') {
      const problem = 'the event "*" is no wildcard, and would catch nothing. Name each event.';
      throw this.graph.error('invalid-argument', problem);
    }
    return this.add('event', from, to, options, undefined, event);
  }

  off(from: Selection, event?: EventName): this {
    if (event !== undefined) checkEvent(this.graph, event);
    withdrawRules(this.graph, from, event);
    return this;
  }

  private add(
    kind: Rule['kind'],
    from: Selection,
    to: To,
    options?: Options,
    delay?: Rule['delay'],
    event?: EventName,
  ): this {
    const { graph } = this;
    const { if: guard, data, reenter, label } = optionsOf(graph, options);
    const callback = typeof to === 'function' ? (to as Hook) : undefined;
    // Nothing is added until all is known to be good.
    if (guard !== undefined) this.requireFunction('the option "if"', guard);
    if (data !== undefined) this.requireFunction('the option "data"', data);
    if (data && callback) {
      const problem =
        'a rule with a callback has no target for its "data". Name a state, or pass the data to go().';
      throw graph.error('invalid-argument', problem);
    }
    checkSelection(graph, from);
    if (callback) checkHook(graph, 'the callback of a rule', callback);
    else checkTarget(graph, to);

    const wildcard = isWildcard(from);
    const nodes = graph.select(wildcard ? namedIn(from) : from);
    if (!wildcard) nodes.forEach(declare);
    const target = callback ? undefined : targetIn(graph, to);
    addRule(graph, {
      kind,
      nodes,
      wildcard,
      to: target,
      callback,
      guard,
      data,
      delay,
      event,
      reenter,
      label,
    });
    return this;
  }

  private requireFunction(what: string, value: unknown): void {
    if (typeof value !== 'function')
      throw this.graph.error('invalid-argument', `${what} is ${quote(value)}. Use a function.`);
    checkHook(this.graph, what, value);
  }
}
