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
  optionsOf,
  quote,
  type DataOf,
  type Extra,
  type Graph,
  type Machine,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';

/** What `reached` resolves with: a union, so that testing `state` narrows `data`. */
export type Arrival<
  S extends StateId = StateId,
  T extends Types = Types,
  K extends S = S,
> = K extends unknown ? { readonly state: K; readonly data: DataOf<T, K> } : never;

/** A call of `reached` whose promise is still open. */
interface Expectation {
  /** Settles the promise, if it is time to. It is given the machine that has changed. */
  review(changed?: Machine): void;
  giveUp(): void;
}

const expectations = /* @__PURE__ */ new Slot<Machine, Set<Expectation>>();

const reaching: Extra = {
  order: Order.Async,
  changed(machine) {
    for (const one of expectations.get(machine) ?? []) one.review(machine);
  },
  // The stop and the reset of a machine that had not started are no changes.
  drained(root) {
    if (isStopped(root)) for (const one of expectations.get(root) ?? []) one.review();
    return undefined;
  },
  forget(machine, { kind }) {
    if (kind === 'reset') for (const one of expectations.get(machine) ?? []) one.giveUp();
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
): Promise<Arrival<S, T, K>>;
export function reached(
  source: unknown,
  states: StateId | readonly StateId[],
  options?: { signal?: AbortSignal | undefined },
): Promise<unknown> {
  const machine = machineOf(source);
  const { signal } = optionsOf(machine.graph, options);
  const ids = [states].flat();
  checkArguments(machine.graph, ids, signal);

  return new Promise((resolve, reject) => {
    const end = (settle: (value: unknown) => void, value: unknown): void => {
      for (const set of watched) set.delete(expectation);
      signal?.removeEventListener('abort', abort);
      settle(value);
    };
    const abort = (): void => {
      // React Native's signals have no reason.
      const reason: unknown = signal?.reason;
      end(reject, reason === undefined ? abortError('The signal of reached() aborted.') : reason);
    };
    const giveUp = (): void => {
      end(reject, stoppedError(machine.graph, ids));
    };
    const review = (changed?: Machine): void => {
      // A child that is not active is in no state, but its parent may yet start it.
      const isIdleChild = machine.root !== machine && !machine.running;
      if (!isIdleChild && ids.includes(currentNode(machine)?.id as StateId))
        end(resolve, { state: machine.state, data: latestVisit(machine)?.data });
      else if (isStopped(machine.root) || (isIdleChild && changed === machine)) giveUp();
    };

    const expectation = { review, giveUp };
    const watched = [machine, machine.root].map((one) => expectationsOf(one).add(expectation));
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    else review();
  });
}

function expectationsOf(machine: Machine): Set<Expectation> {
  attach(machine.graph, reaching);
  return expectations.get(machine) ?? expectations.set(machine, new Set<Expectation>());
}

function checkArguments(graph: Graph, ids: readonly StateId[], signal?: AbortSignal): void {
  for (const id of ids) graph.find(id);
  if (!ids.length)
    throw graph.error('invalid-argument', 'reached() was given no state. Name at least one.');
  if (signal && typeof signal.addEventListener !== 'function') {
    const problem = `the signal of reached() is ${quote(signal)}. Use an AbortSignal.`;
    throw graph.error('invalid-argument', problem);
  }
}

function stoppedError(graph: Graph, ids: readonly StateId[]): Error {
  const names = ids.map((id) => quote(nameOf(graph, id))).join(' or ');
  return abortError(`The machine stopped before it reached ${names}.`);
}
