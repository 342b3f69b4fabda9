import { childrenOf } from '../nest/internal.js';
import {
  addWaiter,
  departuresOf,
  errorOf,
  hasEnded,
  take,
  workOf,
  type Failure,
  type Machine,
  type Visit,
} from '../seam/index.js';
import { pausedIn } from '../stack/internal.js';
import { countScripts, resumptions, turns, waits } from './wait.js';

/** The async work that `fastForward` waits for: any exit, and all that begins from now on. */
export class NewWork {
  private readonly earlier: Set<object>;

  constructor(private readonly root: Machine) {
    this.earlier = new Set(visitsIn(root).flatMap(workIn));
  }

  /** Work whose visit has a `wait` pending needs time to pass, and so does not count. */
  isUnderWay(): boolean {
    const { root, earlier } = this;
    const isNew = (work: object): boolean => !earlier.has(work);
    const working = [
      ...departuresOf(root).filter((departure) => workIn(departure).length),
      ...visitsIn(root).filter((visit) => !hasEnded(visit) && workIn(visit).some(isNew)),
    ];
    return !!turns.get(root) || working.some((visit) => !waits.get(visit)?.size);
  }

  /** Resolves when that may have changed, or rejects with the errors that have no caller. */
  async nextChange(): Promise<void> {
    const { root } = this;
    const taken: Failure[] = [];
    let isWaiting = true;
    await new Promise<void>((wake) => {
      void turns.get(root)?.then(wake);
      addWaiter(root, (failures, isLate) => {
        if (isWaiting && isLate) taken.push(...take(failures));
        wake();
        return isWaiting;
      });
    });
    await Promise.resolve(); // A script whose `go` has thrown rejects only after that step.
    isWaiting = false;
    if (taken.length) throw errorOf(taken);
  }
}

/** The visits of a tree, paused ones too. */
function visitsIn(machine: Machine): Visit[] {
  const visits = machine.visit ? [...pausedIn(machine), machine.visit] : [];
  return [...visits, ...visits.flatMap(childrenOf).flatMap(visitsIn)];
}

/** A visit's unfinished hooks and callbacks, and the code that its latest waits have resumed. */
function workIn(visit: Visit): readonly object[] {
  const all = workOf(visit);
  const resumed = resumptions.get(visit);
  return resumed && countScripts(visit) > resumed.otherScripts ? [...all, resumed] : all;
}
