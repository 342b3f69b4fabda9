import { obstacleInWords } from '../reasons/internal.js';
import {
  Visit,
  attach,
  isOver,
  machineAt,
  visitAt,
  type At,
  type DataArgs,
  type MixedArgs,
  type StateId,
  type TargetArg,
  type Targets,
  type Types,
} from '../seam/index.js';
import { Attempt, attempting } from './attempt-run.js';
import { launch } from './checking.js';
import { refusal, type Outcome } from './outcome.js';
import { following } from './underway.js';

/**
 * Runs the checks of an edge, while the machine lives on in its state, and then makes the change.
 * It resolves once the machine has settled, or with the reason for a refusal, which changes nothing.
 * Without `onError`, it rejects with what the hooks throw until then.
 *
 * @example
 * const outcome = await attempt(order, 'paying');
 * if (!outcome.ok) show(outcome.message);
 */
export function attempt<
  S extends StateId,
  T extends Types,
  K extends S,
  To extends StateId = K,
  Entering = unknown,
>(
  // One signature, as the error for overloads buries the list of states. Only a visit has `entering`.
  at: At<S, T, K> & { readonly entering?: Entering },
  to: TargetArg<To, NoInfer<unknown extends Entering ? S : Targets<S, T, K>>, NoInfer<T>>,
  ...data: NoInfer<DataArgs<T, To> | MixedArgs<T, To>>
): Promise<Outcome>;
export function attempt(at: unknown, to: StateId, data?: unknown): Promise<Outcome> {
  const machine = machineAt(at);
  const asker = visitAt(at);
  const next = new Visit(machine, machine.graph.node(to), data);
  attach(machine.graph, attempting);
  attach(machine.graph, following);

  return new Promise((resolve, reject) => {
    const made = new Attempt(asker, next, resolve, reject);
    if (asker && isOver(asker))
      made.settle(refusal('closed', obstacleInWords('over', machine, asker.node, next.node)));
    else launch(made);
  });
}
