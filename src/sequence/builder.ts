import { aimIn, checkAim, checkDuration, checkHook, type Graph, type Hook } from '../seam/index.js';
import { checkCount } from './run.js';
import type { Amount, Step } from './steps.js';

type Body = (steps: never) => unknown;

/** Checks steps and adds them to a list. It is documented in `types.ts`. */
export class Builder {
  constructor(
    private readonly graph: Graph,
    private readonly steps: Step[],
  ) {}

  do(hook: Hook): this {
    checkHook(this.graph, 'the hook of do()', hook);
    return this.add({ kind: 'do', hook });
  }

  wait(duration: Amount): this {
    this.checkAmount('the duration of wait()', duration, checkDuration);
    return this.add({ kind: 'wait', duration });
  }

  over(duration: Amount, hook: Hook): this {
    this.checkAmount('the duration of over()', duration, checkDuration);
    checkHook(this.graph, 'the hook of over()', hook);
    return this.add({ kind: 'over', duration, hook });
  }

  until(guard: Hook): this {
    checkHook(this.graph, 'the guard of until()', guard);
    return this.add({ kind: 'until', guard });
  }

  repeat(count: Amount, body: Body): this {
    this.checkAmount('the count of repeat()', count, checkCount);
    const steps = this.stepsOf('the body of repeat()', body);
    return this.add({ kind: 'repeat', count }).loop(
      { kind: 'round', skip: steps.length + 2 },
      steps,
    );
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
    checkAim(this.graph, to);
    if (typeof data === 'function') checkHook(this.graph, 'the data of go()', data);
    return this.add({ kind: 'go', to: aimIn(this.graph, to), data });
  }

  private add(...steps: Step[]): this {
    this.steps.push(...steps);
    return this;
  }

  private loop(head: Step, body: readonly Step[]): this {
    return this.add(head, ...body, { kind: 'again', skip: -body.length - 1 });
  }

  /** Built apart, so that a body with a bad step adds nothing. */
  private stepsOf(what: string, body: Body): Step[] {
    checkHook(this.graph, what, body);
    const steps: Step[] = [];
    body(new Builder(this.graph, steps) as never);
    return steps;
  }

  private checkAmount(what: string, amount: Amount, check: typeof checkDuration): void {
    (typeof amount === 'function' ? checkHook : check)(this.graph, what, amount);
  }
}
