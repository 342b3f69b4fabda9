import type { Job, State } from '../harness.js';
import * as byHand from './by-hand.js';

/** The same table at its fastest: it keeps the current callbacks, and does not know its state. */
class CachingMachine<Context> {
  private current: byHand.Callbacks<Context>;

  constructor(
    private readonly table: Record<State, byHand.Callbacks<Context>>,
    readonly context: Context,
  ) {
    this.current = table.s0;
  }

  go(state: State): void {
    this.current.exit?.(this.context);
    this.current = this.table[state];
    this.current.enter?.(this.context);
  }

  update(dt: number): void {
    this.current.update?.(this.context, dt, this);
  }
}

export const change = (): Promise<Job> => byHand.change(CachingMachine);
export const tick = (): Promise<Job> => byHand.tick(CachingMachine);
