// One run of a task: its work, its signal, and the change that its result makes.
import { obstacleInWords } from '../reasons/internal.js';
import {
  Order,
  Slot,
  Visit,
  commit,
  fail,
  inLateStep,
  isOver,
  quote,
  refuse,
  type Cause,
  type Extra,
  type Hook,
  type Node,
  type Obstacle,
} from '../seam/index.js';
import { whyRefusedTo } from '../targets/internal.js';
import { messageOf } from './outcome.js';
import { underway, type Followed } from './underway.js';

/** One call of `task`. */
export interface Task {
  readonly work: Hook;
  /** The hook that runs it. */
  readonly enter: Hook;
  readonly done: Node;
  readonly failed: Node | undefined;
  readonly dataOfError: ((error: unknown, scope: never) => unknown) | undefined;
}

/** The cause of a task's change. */
export interface Ending extends Cause {
  readonly label: 'done' | 'failed';
  /** What the work threw. */
  readonly error?: unknown;
  /** The error's message, for traces. */
  readonly reason?: string | undefined;
}

export const tasks = /* @__PURE__ */ new Slot<Node, readonly Task[]>();

/** The tasks that have ended and left their visit standing, or that it skipped. A restore runs the rest. */
export const endedTasks = /* @__PURE__ */ new Slot<Visit, Set<Task>>();

export function tasksOf(node: Node): readonly Task[] {
  return tasks.get(node) ?? [];
}

/** The signal of each task that a visit has run, by the change that would hand its result on. */
const controllers = /* @__PURE__ */ new Slot<Visit, Map<Followed, AbortController>>();

export const aborting: Extra = {
  order: Order.Async,
  ended(visit) {
    for (const [success, controller] of controllers.get(visit) ?? [])
      if (underway.get(visit.machine) !== success) controller.abort();
  },
  hydrated(visit) {
    endedTasks.set(visit, new Set(tasksOf(visit.node)));
  },
};

/** Where a state's tasks lead. */
export function taskEdgesOf(node: Node): { to: Node; label: Ending['label'] }[] {
  return tasksOf(node).flatMap(({ done, failed }) => [
    { to: done, label: 'done' as const },
    ...(failed ? [{ to: failed, label: 'failed' as const }] : []),
  ]);
}

export async function runTask(task: Task, visit: Visit): Promise<void> {
  const { work, done, failed, dataOfError } = task;
  endedTasks.get(visit)?.delete(task);
  const { machine, context, state, data, from } = visit;
  const controller = new AbortController();
  const success: Ending & Followed = {
    kind: 'task',
    label: 'done',
    reenter: true,
    end(hasArrived) {
      if (!hasArrived) controller.abort(); // Nobody gets the result.
    },
  };
  (controllers.get(visit) ?? controllers.set(visit, new Map())).set(success, controller);

  const scope = { machine, context, state, data, from, signal: controller.signal } as never;
  const noteEnd = (): void => {
    if (!isOver(visit)) endedTasks.set(visit, new Set(endedTasks.get(visit)).add(task));
  };
  let result: unknown;
  try {
    result = await work(scope);
  } catch (error) {
    if (failed) {
      const reason = messageOf(error) ?? `the task threw ${quote(error)}`;
      const failure: Ending = { kind: 'task', label: 'failed', reenter: true, error, reason };
      leave(visit, failed, failure, () => dataOfError?.(error, scope));
    }
    noteEnd();
    if (failed) return;
    throw error;
  }
  leave(visit, done, success, () => result);
  noteEnd();
}

/** As the visit's own `go`, but a closed edge is an error, as nobody is there to be told `false`. */
function leave(visit: Visit, to: Node, cause: Ending, dataFor: () => unknown): void {
  const { machine } = visit;
  const reportErrorOfWork = (): void => {
    if (cause.label === 'failed') fail(machine, cause.error);
  };
  inLateStep(machine, () => {
    if (isOver(visit)) return;
    const obstacle = whyRefusedTo(to, visit, cause);
    if (obstacle) {
      refuse(visit, to, obstacle, cause);
      // A precondition has given its own error, which does not quote the work's.
      if (obstacle === 'checked') reportErrorOfWork();
      else fail(machine, closedError(visit, to, cause, obstacle));
      return;
    }
    try {
      const next = new Visit(machine, to, dataFor());
      if (!isOver(visit)) commit(visit, next, cause);
    } catch (error) {
      fail(machine, error);
      reportErrorOfWork();
    }
  });
}

function closedError(
  { machine, node }: Visit,
  to: Node,
  { reason }: Ending,
  obstacle: Obstacle,
): Error {
  const outcome = reason === undefined ? 'is done' : `has failed (${reason})`;
  return machine.graph.error(
    'invalid-argument',
    `the task of ${quote(node.name)} ${outcome}, but cannot go to ${quote(to.name)}: ${obstacleInWords(obstacle, machine, node, to)}.`,
  );
}
