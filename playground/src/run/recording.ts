import type { Moment } from './moment';
import { TICKS_PER_SECOND } from './story';

const KEPT_TICKS = 60 * TICKS_PER_SECOND;

/** The moments of the last minute, by tick. */
export class Recording {
  first = 0;
  private moments: Moment[] = [];

  get last(): number {
    return this.first + this.moments.length - 1;
  }

  at(tick: number): Moment | undefined {
    return this.moments[tick - this.first];
  }

  /** Makes this the last moment. */
  endWith(tick: number, moment: Moment): void {
    this.moments.splice(tick - this.first, Infinity, moment);
    if (this.moments.length <= KEPT_TICKS) return;
    this.moments.shift();
    this.first++;
  }
}
