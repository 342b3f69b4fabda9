// A call of a delegate. The loops are indexed, and one argument needs no array, so it makes no garbage.
import { childrenOf, families } from '../nest/internal.js';
import {
  catchUp,
  hasEnded,
  isInStep,
  latestVisit,
  listOf,
  machineOf,
  runAtOnce,
  stepFor,
  type Hook,
  type Machine,
  type StateLists,
  type Visit,
} from '../seam/index.js';
import { isPaused, pausedIn } from '../stack/internal.js';

/** What all calls of one delegate share. */
interface Moment {
  readonly name: string;
  readonly reachesPaused: boolean;
  readonly hooks: StateLists<Hook>;
}

/** Runs one hook with a call's argument, which may stand for none or for several. */
type Invoke = (hook: Hook, visit: Visit, name: string, argument: unknown) => void;

const withOne: Invoke = runAtOnce;

const withNone: Invoke = (hook, visit, name) => {
  runAtOnce(callBare, visit, name, hook);
};

const withSeveral: Invoke = (hook, visit, name, all) => {
  runAtOnce((scope) => hook(scope, ...(all as [never])), visit, name);
};

function callBare(visit: never, hook: unknown): unknown {
  return (hook as Hook)(visit);
}

/** Makes the function that a delegate is. */
export function callOf(moment: Moment): (machine: unknown, ...all: unknown[]) => void {
  const callWithOne = callerOf(moment, withOne);
  const callWithNone = callerOf(moment, withNone);
  const callWithSeveral = callerOf(moment, withSeveral);
  const collect = (machine: Machine, ...all: unknown[]): void => {
    callWithSeveral(machine, all);
  };
  // `all` is only read and spread, so V8 need not make the array.
  return (machine, ...all) => {
    if (all.length === 1) callWithOne(machineOf(machine), all[0]);
    else if (all.length === 0) callWithNone(machineOf(machine), undefined);
    else collect(machineOf(machine), ...all);
  };
}

/** Makes the function that calls a moment's hooks in a machine, and in all that is inside it. */
function callerOf(
  { name, reachesPaused, hooks }: Moment,
  invoke: Invoke,
): (machine: Machine, argument: unknown) => void {
  function runMachine(machine: Machine, argument: unknown): void {
    const top = latestVisit(machine) as Visit;
    if (reachesPaused) runStack(top, argument);
    if (reachesPaused || !isPaused(top)) runVisit(top, argument);
  }

  function runStack(top: Visit, argument: unknown): void {
    const stack = pausedIn(top.machine);
    // Between its pause hooks and the next state's arrival, the top is on the stack too.
    for (let index = 0; index < stack.length; index++)
      if (stack[index] !== top) runVisit(stack[index] as Visit, argument);
  }

  function runVisit(visit: Visit, argument: unknown): void {
    const list = listOf(hooks, visit.machine.graph, visit.node);
    for (let index = 0; index < list.length; index++)
      invoke(list[index] as Hook, visit, name, argument);
    if (visit.cells !== undefined) runChildren(visit, argument);
  }

  function runChildren(visit: Visit, argument: unknown): void {
    // Those of a visit that is being left have stopped, and are reached all the same.
    const isLeft = hasEnded(visit);
    const children = isLeft ? childrenOf(visit) : families.get(visit)?.children;
    for (let index = 0; children !== undefined && index < children.length; index++) {
      const child = children[index];
      if (child !== undefined && (isLeft || child.running)) runMachine(child, argument);
    }
  }

  const runAsStep = stepFor(runMachine);
  // Never queued: it joins the step that is under way, or else is a step of its own.
  return (machine, argument) => {
    catchUp(machine, true);
    if (machine.visit === undefined) return;
    if (isInStep(machine)) runMachine(machine, argument);
    else runAsStep(machine.root, machine, argument);
  };
}
