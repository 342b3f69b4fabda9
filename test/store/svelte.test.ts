import { toStore } from 'enum-fsm/store';
import { derived, writable } from 'svelte/store';
import { expect, it } from 'vitest';
import { started } from '../recorder.js';

const upperOf = (store) => derived(store, ({ state }) => state.toUpperCase());

function valuesOf(store) {
  const values = [];
  store.subscribe((value) => values.push(value));
  return values;
}

it('gives no inconsistent pair to a store that derives from it twice', () => {
  const { fsm } = started();
  const store = toStore(fsm);
  const pairs = valuesOf(derived([upperOf(store), store], ([upper, { state }]) => upper + state));

  fsm.go('b');
  fsm.go('c');

  expect(pairs).toEqual(['Aa', 'Bb', 'Cc']);
});

it("gives the pairs of Svelte's own store if it is listed before what derives from it", () => {
  const { fsm } = started();
  const own = writable({ state: 'a' });
  const pairsOf = (store) =>
    valuesOf(derived([store, upperOf(store)], ([{ state }, upper]) => upper + state));
  const expected = pairsOf(own);
  const actual = pairsOf(toStore(fsm));

  own.set({ state: 'b' });
  fsm.go('b');

  expect(actual).toEqual(expected);
});

it('invalidates every subscriber before it calls any, and only for a new value', () => {
  const { fsm, log, say } = started();
  const { subscribe } = toStore(fsm.off('*'));
  subscribe(say('first'), say('first?'));
  subscribe(say('second'), say('second?'));
  log();

  fsm.reenter('a');
  fsm.go('b');

  expect(log()).toBe('first? second? first second');
});
