// Counts the callbacks of the host's timers, and sorts them by how early they come.

/** Node counts in whole milliseconds, so it may fire a timer up to one early. */
const SLACK_MS = 1;

export interface WakeUps {
  /** More than the slack before the machine is due. */
  early: number;
  /** Before it is due, but within the slack. */
  withinSlack: number;
  all: number;
}

export const wakeUps: WakeUps = { early: 0, withinSlack: 0, all: 0 };

/** When the machine that is running now is due. A timer belongs to the machine that set it. */
let currentDueAt = 0;

export function setDueAt(time: number): void {
  currentDueAt = time;
}

function counting(setTimer: (callback: () => void, delay?: number) => unknown): typeof setTimer {
  return (callback, delay) => {
    const dueAt = currentDueAt;
    return setTimer(() => {
      const ahead = dueAt - performance.now();
      wakeUps.all++;
      if (ahead > SLACK_MS) wakeUps.early++;
      else if (ahead > 0) wakeUps.withinSlack++;
      currentDueAt = dueAt;
      callback();
    }, delay);
  };
}

export function countWakeUps(): void {
  Object.assign(globalThis, {
    setTimeout: counting(setTimeout),
    setInterval: counting(setInterval),
  });
}
