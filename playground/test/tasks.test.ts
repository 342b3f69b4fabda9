import { beforeEach, expect, test } from 'vitest';
import { active, link, select, selectRule, textOf, traceText, useDevice } from './support/browser';
import { openGame } from './support/game';

const LOADER = `
  import { createFSM } from 'enum-fsm';
  import { task } from 'enum-fsm/async';
  import { connect } from 'enum-fsm/inspect';

  enum State { Loading, Ready, Broken }
  const loader = createFSM({ states: State, initial: State.Loading });
  const load = () => new Promise((resolve, reject) => Object.assign(window, { resolve, reject }));
  task(loader, State.Loading, load, { done: State.Ready, failed: State.Broken });
  window.retry = () => loader.go(State.Loading);
  connect({ loader: loader.start() }, { url: PLAYGROUND });`;

beforeEach(() => useDevice());

test("a game's task is drawn, explained and traced, with its error as it was written", async () => {
  const game = await openGame(LOADER);
  await expect.poll(active).toEqual(['Loading']);
  expect([await link('task done').count(), await link('task failed').count()]).toEqual([1, 1]);

  await selectRule('task failed');
  await expect.poll(() => textOf('note')).toContain('until its task fails');
  await select('Ready');
  await expect.poll(() => textOf('note')).toContain('until its task is done');

  await game.evaluate('reject(new Error("<b>gave up</b> after 3 tries"))');
  await expect
    .poll(traceText)
    .toMatch(/Loading → Broken\s+task failed: <b>gave up<\/b> after 3 tries/);

  await game.evaluate('retry()');
  await game.evaluate('resolve()');
  await expect.poll(traceText).toMatch(/Loading → Ready\s+task done/);
});
