import type { Runner } from './runner';
import { TICKS_PER_SECOND } from './story';

/** A longer frame, as after a hidden tab, is not made up for. */
const LONGEST_FRAME = 0.1;

/** Steps a runner in time with the clock, until the signal aborts. */
export async function play(runner: Runner, signal: AbortSignal): Promise<void> {
  const isPlaying = (): boolean => runner.controls.getState().playing && !signal.aborted;
  let before = await new Promise(requestAnimationFrame);
  let owed = 0;
  while (!signal.aborted) {
    const now = await new Promise(requestAnimationFrame);
    const seconds = Math.min((now - before) / 1000, LONGEST_FRAME);
    before = now;
    owed = isPlaying() ? owed + seconds * TICKS_PER_SECOND * runner.controls.getState().speed : 0;
    if (owed < 1) continue;
    for (; owed >= 1 && isPlaying(); owed--) runner.step();
    runner.publish();
  }
}
