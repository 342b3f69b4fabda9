import {
  Order,
  Slot,
  abortError,
  attach,
  currentNode,
  isStopped,
  latestVisit,
  machineOf,
  nameOf,
  quote,
  type DataOf,
  type Extra,
  type Machine,
  type Runnable,
  type Selection,
  type StateId,
  type Types,
} from '../seam/index.js';

/** What `reached` resolves with: a union, so that testing `state` narrows `data`. */
export type Arrival<T, K> = K extends unknown
  ? { readonly state: K; readonly data: DataOf<T, K> }
  : never;

/** Those who wait, each to be called when the machine has changed. */
const callers = new Slot<Machine, Set<() => void>>();

const reaching: Extra = {
  order: Order.Reached,
  changed(machine) {
    for (const look of callers.get(machine) ?? []) look();
  },
};

/**
 * Resolves when the machine is in one of these states: at once if it is there, and also if it only
 * passes through. It rejects with an `AbortError` when the machine stops, or with the signal's reason.
 */
export function reached<S extends StateId, T extends Types, K extends S>(
  machine: Runnable<S, T>,
  state: K | readonly K[],
  options?: { signal?: AbortSignal | undefined },
): Promise<Arrival<T, K>>;
export function reached(
  source: unknown,
  states: Selection,
  { signal }: { signal?: AbortSignal | undefined } = {},
): Promise<unknown> {
  const machine = machineOf(source);
  const ids = [states].flat();
  for (const id of ids) machine.graph.find(id);
  attach(machine.graph, reaching);

  return new Promise((resolve, reject) => {
    const all = callers.get(machine) ?? callers.set(machine, new Set<() => void>());
    const isThere = (): boolean => ids.includes(currentNode(machine)?.id as StateId);
    const end = (settle: (value: unknown) => void, value: unknown): void => {
      all.delete(look);
      signal?.removeEventListener('abort', abort);
      settle(value);
    };
    const arrive = (): void => {
      end(resolve, { state: machine.state, data: latestVisit(machine)?.data });
    };
    const abort = (): void => {
      end(reject, signal?.reason);
    };
    const look = (): void => {
      if (!machine.running)
        end(
          reject,
          abortError(
            `The machine stopped before it reached ${ids.map((id) => quote(nameOf(machine.graph, id))).join(' or ')}.`,
          ),
        );
      else if (isThere()) arrive();
    };

    all.add(look);
    signal?.addEventListener('abort', abort);
    // A child that is not active is in no state, but its parent may yet start it.
    const isIdleChild = machine.root !== machine && !machine.running;
    if (signal?.aborted) abort();
    else if (!isIdleChild && isThere()) arrive();
    else if (!isIdleChild && isStopped(machine)) look();
  });
}
