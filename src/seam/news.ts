import type { Machine } from '../core/machine.js';
import type { StateId } from '../core/type-helpers.js';
import type { Visit } from '../core/visit.js';

/** Why a change was made or asked for. */
export interface Cause {
  readonly kind:
    | 'start'
    | 'stop'
    | 'go'
    | 'reenter'
    | 'when'
    | 'after'
    | 'event'
    | 'strategy'
    | 'exit'
    | 'push'
    | 'pop'
    | 'reload'
    | 'restore';
  readonly label?: string | undefined;
  readonly event?: string | number | undefined;
  /** It holds for any state, and so for those that are paused as well. */
  readonly wildcard?: boolean;
}

export const enum Topic {
  /** A change has begun to wait for an async exit. */
  Held,
  /** The state is changing. Its enter hooks and the listeners are still to come. */
  Changing,
  /** A request or an event was turned down. */
  Refused,
}

export interface News {
  readonly topic: Topic;
  readonly machine: Machine;
  readonly cause: Cause;
  readonly from?: StateId | undefined;
  readonly to?: StateId | undefined;
  /** The visit that made a refused request. */
  readonly visit?: Visit | undefined;
}

/** It must not throw. */
export type Observer = (news: News) => void;

declare module '../core/records.js' {
  interface MachineRecords {
    observers?: readonly Observer[];
    /** On a root: adds up its ticks, from when someone first wanted to know. */
    stopwatch?: { time: number };
    /** The machine that this one is nested in. */
    parent?: Machine;
  }
}

export function isObserved(machine: Machine): boolean {
  for (let { records } = machine; records !== undefined; records = records.parent?.records) {
    if (records.observers?.length) return true;
  }
  return false;
}

/** Tells the observers of a machine, and of every machine around it. */
export function tell(news: News): void {
  for (let { records } = news.machine; records; records = records.parent?.records) {
    for (const observer of records.observers ?? []) observer(news);
  }
}
