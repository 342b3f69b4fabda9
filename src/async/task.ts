import {
  addHooks,
  attach,
  checkHook,
  checkSelection,
  declare,
  graphOf,
  pin,
  type DataArgs,
  type Describable,
  type Hook,
  type Plain,
  type Public,
  type StateId,
  type Targets,
  type Types,
} from '../seam/index.js';
import { aborting, runTask, tasks, tasksOf, type Task } from './task-run.js';
import { following } from './underway.js';

/** What a task may resolve with: the payload of `done`, or anything if that takes none. */
type Result<T, Done> = [DataArgs<T, Done>[0]] extends [undefined] ? unknown : DataArgs<T, Done>[0];

/** Where a task of the state `K` may lead. `StateId` keeps a target from being widened to its enum. */
type Reach<S, T, K> = StateId & (Targets<S, T, K> | K);

interface Endings {
  done: StateId;
  failed?: StateId | OnError | undefined;
}

interface OnError {
  to: StateId;
  data?: Task['dataOfError'];
}

/**
 * Runs `work` on entering a state. Its result becomes the data of `done`, and if it throws, the
 * machine goes to `failed`. Its `signal` aborts if the state is left in any other way than by `done`.
 *
 * @example
 * task(link, 'connecting', ({ signal }) => dial(signal), { done: 'open', failed: 'waiting' });
 */
export function task<
  S extends StateId,
  T extends Types,
  K extends S,
  Done extends Reach<S, T, K>,
  Failed extends Reach<S, T, K> = never,
>(
  fsm: Describable<S, T>,
  state: K,
  work: NoInfer<(scope: Public.Scope<S, T, K>) => Result<T, Done> | PromiseLike<Result<T, Done>>>,
  endings: {
    /** The state that gets the result. */
    done: Done;
    /** Where an error leads. Without it, errors are those of any enter hook. */
    failed?:
      | NoInfer<Plain<T, Reach<S, T, K>>>
      | {
          to: Failed;
          data: NoInfer<(error: unknown, scope: Public.Scope<S, T, K>) => DataArgs<T, Failed>[0]>;
        }
      | undefined;
  },
): void;
export function task(fsm: unknown, state: StateId, work: Hook, endings: object): void {
  const graph = graphOf(fsm);
  const { done, failed } = { ...endings } as Endings;
  const onError = failed === undefined ? undefined : readFailed(failed);
  checkHook(graph, 'the work of task()', work);
  if (onError?.data !== undefined) checkHook(graph, 'the data of "failed"', onError.data);
  checkSelection(graph, onError ? [state, done, onError.to] : [state, done]);

  const node = graph.node(state);
  const enter = pin((visit) => runTask(added, visit));
  enter.begins = 'task';
  const added: Task = {
    work,
    enter,
    done: declare(graph.node(done)),
    failed: onError && declare(graph.node(onError.to)),
    dataOfError: onError?.data,
  };
  tasks.set(node, [...tasksOf(node), added]);
  addHooks(node, { enter });
  attach(graph, aborting);
  attach(graph, following);
}

function readFailed(failed: StateId | OnError): OnError {
  return typeof failed === 'object' ? { ...failed } : { to: failed };
}
