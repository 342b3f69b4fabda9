// @vitest-environment happy-dom
import { restore, save } from 'enum-fsm/save';
import { toStore } from 'enum-fsm/store';
import { act, createElement, StrictMode, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { derived, get } from 'svelte/store';
import { expect, it, vi } from 'vitest';
import { gate, recorded, started } from '../recorder.js';

it('is the same object until state, data or pending changes', () => {
  const { fsm } = recorded();
  const { get, subscribe } = toStore(fsm);
  const listener = vi.fn();
  const first = get();
  const unsubscribe = subscribe(listener);
  fsm.update();
  fsm.reenter('a');
  expect(get()).toBe(first);
  fsm.reenter('a', 1);
  unsubscribe();
  fsm.go('b');
  expect(listener.mock.calls).toEqual([[{ state: 'a' }], [{ state: 'a', data: 1 }]]);
  expect(get().state).toBe('b');
});

it('tells of an async exit that is cut short, and of a restore', () => {
  const { fsm } = started();
  const seen = [];
  toStore(fsm.on('a', { exit: gate().hook })).subscribe(({ state, pending }) =>
    seen.push([state, pending]),
  );
  fsm.go('b');
  fsm.stop();
  const stopped = save(fsm);
  fsm.start('c').stop();
  restore(fsm, stopped);
  expect(seen).toEqual([
    ['a', undefined],
    ['a', 'b'],
    ['a', undefined],
    ['c', undefined],
    ['a', undefined],
  ]);
});

it('reports a subscriber that throws, like a listener', () => {
  const { fsm } = started();
  toStore(fsm).subscribe(({ state }) => state === 'b' && JSON.parse('{'));
  expect(() => fsm.go('b')).toThrow(SyntaxError);
  expect(fsm.go('c')).toBe(true);
});

it('tells a subscriber of a change that its first call makes, and drops one that throws there', () => {
  const { fsm } = started();
  const seen = [];
  expect(() => toStore(fsm).subscribe(() => JSON.parse('{'))).toThrow(SyntaxError);
  toStore(fsm).subscribe(({ state }) => (seen.push(state), fsm.go('b')));
  expect(seen).toEqual(['a', 'b']);
});

it('is a Svelte store', async () => {
  const { fsm } = started();
  const exit = gate();
  const store = toStore(fsm.on('a', { exit: exit.hook }));
  const seen = [];
  derived(store, ({ state, pending }) => `${state}/${pending}`).subscribe((text) =>
    seen.push(text),
  );
  fsm.go('b', 7);
  await exit.open();
  expect([seen, get(store).data]).toEqual([['a/undefined', 'a/b', 'b/undefined'], 7]);
});

it('is a React external store', async () => {
  globalThis.IS_REACT_ACT_ENVIRONMENT = true;
  const { fsm } = recorded();
  const exit = gate();
  const store = toStore(fsm.on('a', { exit: exit.hook }));
  function View() {
    const { state, pending } = useSyncExternalStore(store.subscribe, store.get);
    return pending ? `${state} to ${pending}` : state;
  }
  const page = document.createElement('div');
  const seen = [];
  for (const step of [
    () => createRoot(page).render(createElement(StrictMode, null, createElement(View))),
    () => fsm.go('b'),
    exit.open,
  ]) {
    await act(async () => step());
    seen.push(page.textContent);
  }
  expect(seen).toEqual(['a', 'a to b', 'b']);
});
