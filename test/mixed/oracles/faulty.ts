import { current } from '../libraries.js';
import { FAULTY_STAYS } from './faulty-stays.js';

/** A request that looks at the machine when it is made, and not when its turn comes. */
const hasty =
  (request) =>
  (at, ...rest) =>
    at.running !== false && request(at, ...rest);

/** A store that calls a new subscriber itself, and calls it again once a reset is over. */
function withOwnCalls(machine, options) {
  const store = current.toStore(machine, options);
  const subscribe = (listener) => {
    let isSubscribed = false;
    const end = store.subscribe((value) => isSubscribed && listener(value));
    isSubscribed = true;
    const reset = machine.reset.bind(machine);
    machine.reset = () => {
      reset();
      listener(store.get());
    };
    listener(store.get());
    return end;
  };
  return { get: store.get, subscribe };
}

function withErrorsTwice(options) {
  const { onError } = options;
  const twice = (error) => {
    onError(error);
    onError(error);
  };
  return current.createFSM({ ...options, onError: onError && twice });
}

function withBareStacks(...args) {
  const bare = (key, value) => (key === 'stack' ? value.map(({ state }) => state) : value);
  return JSON.parse(JSON.stringify(current.save(...args), bare));
}

const loaded = new WeakSet();

function onlyOnce(fsm, ...rest) {
  if (!loaded.has(fsm)) current.loadChart(fsm, ...rest);
  loaded.add(fsm);
}

/** It gives a whole interval to whichever state is active at its end. */
function byInterval(machine, { every }) {
  const tick = () => {
    setTimeout(tick, every * 1000);
    machine.update(every);
  };
  setTimeout(tick, every * 1000);
}

/** A machine whose `go` says yes to all, and during an async exit is made as soon as it arrives. */
function withEagerGo(options) {
  const fsm = current.createFSM(options);
  const go = fsm.go.bind(fsm);
  const waiting = [];
  fsm.on('*', () => waiting.splice(0).forEach((args) => (fsm.start(), go(...args))));
  fsm.go = (...args) => (fsm.pending === undefined ? go(...args) : waiting.push(args), true);
  return fsm;
}

const faulty = (name, parts, faults) => ({ name, lib: { ...current, ...parts }, faults });

/** By oracle: libraries with deliberate faults, each with what the oracle must find in it. */
export const FAULTY = {
  series: [
    faulty('hasty requests', { send: hasty(current.send), jump: hasty(current.jump) }, [
      /^series reset, send/,
      /^series reset, jump/,
    ]),
  ],
  order: [
    faulty('an eager go()', { createFSM: withEagerGo }, [
      /^go gives true/,
      /^an arrival's go is overtaken/,
    ]),
  ],
  listeners: [
    faulty('a store that makes its own calls', { toStore: withOwnCalls }, [
      /^the rejection of the new subscriber is unhandled/,
      /^a subscriber is re-entered/,
      /^a subscriber ends on an old value/,
      /^a reset is undone by: (deep )?subscriber \(/,
    ]),
    faulty('errors that are reported twice', { createFSM: withErrorsTwice }, [
      /^the rejection of .* reaches onError 2 times/,
    ]),
  ],
  snapshots: [
    faulty('a save() that keeps only the states of a stack', { save: withBareStacks }, [
      /^a snapshot is refused: .*stack/,
    ]),
  ],
  reloads: [
    faulty('a loadChart() that ignores reloads', { loadChart: onlyOnce }, [
      /^a child runs the guard of a replaced chart/,
      /^start\(\) begins in a state that was/,
    ]),
  ],
  realtime: [
    faulty('a realtime() on a plain interval', { realtime: byInterval }, [/^a visit's time is/]),
  ],
  stays: FAULTY_STAYS,
};
