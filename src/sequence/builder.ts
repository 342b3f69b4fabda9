import { checkDuration, checkHook, isThenable, type Graph, type Hook } from '../seam/index.js';
import { checkTarget, targetIn } from '../targets/internal.js';
import { checkCount } from './amounts.js';
import type { Amount, Step } from './steps.js';
import type { Sequence } from './types.js';

type Body = (steps: Sequence) => unknown;

/** Checks steps and adds them to a list. It is documented in `types.ts`. */
export class Builder implements Sequence {
  constructor(
    private readonly graph: Graph,
    /** The sequence's own list, or that of the body that is being built. */
    private steps: Step[],
  ) {}

  do(hook: Hook): this {
    checkHook(this.graph, 'the hook of do()', hook);
    return this.add({ kind: 'do', hook });
  }

  wait(duration: Amount): this {
    this.checkAmount('the duration of wait()', duration, checkDuration);
    return this.add({ kind: 'wait', duration });
  }

  over(duration: Amount, hook: (visit: never, progress: never) => void): this {
    this.checkAmount('the duration of over()', duration, checkDuration);
    checkHook(this.graph, 'the hook of over()', hook);
    return this.add({ kind: 'over', duration, hook: hook as Hook });
  }

  until(guard: Hook): this {
    checkHook(this.graph, 'the guard of until()', guard);
    return this.add({ kind: 'until', guard });
  }

  repeat(count: Amount, body: Body): this {
    this.checkAmount('the count of repeat()', count, checkCount);
    const steps = this.stepsOf('the body of repeat()', body);
    this.add({ kind: 'repeat', count });
    return this.loop({ kind: 'round', skip: steps.length + 2 }, steps);
  }

  while(guard: Hook, body: Body): this {
    checkHook(this.graph, 'the guard of while()', guard);
    const steps = this.stepsOf('the body of while()', body);
    return this.loop({ kind: 'while', guard, skip: steps.length + 2 }, steps);
  }

  if(guard: Hook, body: Body, otherwise: Body = () => undefined): this {
    checkHook(this.graph, 'the guard of if()', guard);
    const first = this.stepsOf('the body of if()', body);
    const second = this.stepsOf('the second body of if()', otherwise);
    return this.add(
      { kind: 'if', guard, skip: first.length + 2 },
      ...first,
      { kind: 'else', skip: second.length + 1 },
      ...second,
    );
  }

  go(to: unknown, data?: unknown): this {
    checkTarget(this.graph, to);
    if (typeof data === 'function') checkHook(this.graph, 'the data of go()', data);
    return this.add({ kind: 'go', to: targetIn(this.graph, to), data });
  }

  private add(...steps: Step[]): this {
    this.graph.noteEdit();
    this.steps.push(...steps);
    return this;
  }

  private loop(head: Step, body: readonly Step[]): this {
    return this.add(head, ...body, { kind: 'again', skip: -body.length - 1 });
  }

  /** Built apart, so that a body with a bad step adds nothing. */
  private stepsOf(what: string, body: Body): Step[] {
    checkHook(this.graph, what, body);
    const outer = this.steps;
    this.steps = [];
    try {
      if (!isThenable(body(this))) return this.steps;
      throw this.graph.error(
        'invalid-hook',
        `${what} is async, but must add its steps at once. Use wait() or until() to wait.`,
      );
    } finally {
      this.steps = outer;
    }
  }

  private checkAmount(what: string, amount: Amount, check: typeof checkDuration): void {
    if (typeof amount === 'function') checkHook(this.graph, what, amount);
    else check(this.graph, what, amount);
  }
}
