import {
  Phase,
  TOLERANCE,
  attach,
  checkDuration,
  detach,
  extend,
  fail,
  quote,
  recordsOf,
  visitOf,
  type Part,
  type Public,
  type StateId,
  type Types,
  type Visit,
} from '../seam/index.js';

declare module '../core/records.js' {
  interface MachineRecords {
    /** On a root: resolves once the waits that are due have each had their turn. */
    turn?: Promise<void>;
  }
}

class Wait implements Part {
  next: Part | undefined = undefined;
  private elapsed = 0;

  constructor(
    private readonly visit: Visit,
    private readonly duration: number,
    private readonly onProgress: ((progress: number) => void) | undefined,
    private readonly resolve: () => void,
    private readonly reject: (error: Error) => void,
  ) {}

  tick(dt: number): void {
    this.elapsed += dt;
    const isDue = this.elapsed >= this.duration * (1 - TOLERANCE);
    try {
      this.onProgress?.(isDue ? 1 : this.elapsed / this.duration);
    } catch (error) {
      fail(this.visit.machine, error);
    }
    if (isDue) this.resume();
  }

  end(): void {
    const error = new Error(`The wait in ${quote(this.visit.state)} outlived its visit.`);
    error.name = 'AbortError';
    this.reject(error);
  }

  /** Waits take turns, because the script that one resumes may end the visit of the next. */
  private resume(): void {
    detach(this.visit, this);
    const records = recordsOf(this.visit.machine.root);
    records.turn = (records.turn ?? Promise.resolve()).then(() => {
      if (this.visit.phase === Phase.Ended) this.end();
      else this.resolve();
    });
  }
}

/**
 * Waits for `duration` of the machine's own time, and calls `onProgress` with 0…1 on each tick.
 * It resumes once the caller of `update` yields, or rejects with an `AbortError` if the visit
 * has ended by then.
 */
export function wait<S extends StateId, T extends Types, K extends S>(
  visit: Public.Visit<S, T, K> | Public.Departure<S, T, K>,
  duration: number,
  onProgress?: (progress: number) => void,
): Promise<void> {
  const owner = visitOf(visit);
  checkDuration(owner.machine.graph, 'the duration of wait()', duration);
  extend(owner.machine.graph);
  const promise = new Promise<void>((resolve, reject) => {
    const part = new Wait(owner, duration, onProgress, resolve, reject);
    if (owner.phase === Phase.Ended) part.end();
    else attach(owner, part);
    // A departure does not end its parts. Its signal tells of its end instead.
    if (owner.phase === Phase.Leaving) owner.signal.addEventListener('abort', part.end.bind(part));
  });
  promise.catch(() => undefined); // A wait that nobody awaits may be aborted in silence.
  return promise;
}
