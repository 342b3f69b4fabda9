import { createFSM, defineFSM } from 'enum-fsm';
import { delegate } from 'enum-fsm/delegate';
import { nest } from 'enum-fsm/nest';
import { rules, weighted } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { toStore } from 'enum-fsm/store';
import { strategies } from 'enum-fsm/strategy';
import { wait } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { flush, gate, unhandledDuring, watchSettled } from '../recorder.js';

const boom = new Error('boom');
const rejects = () => Promise.reject(boom);

it.each([
  ['an update hook', (fsm) => fsm.on('a', { update: rejects })],
  ["a wait's progress", (fsm) => fsm.on('a', (visit) => void wait(visit, 5, rejects))],
  ["a subscriber's first call", (fsm) => toStore(fsm).subscribe(rejects)],
  ['a guard', (fsm) => rules(fsm).when('a', rejects, 'b')],
  ['a delay', (fsm) => rules(fsm).after('a', rejects, 'b')],
  ['a weight', (fsm) => rules(fsm).after('a', 1, weighted({ b: rejects }))],
  ['a score', (fsm) => strategies(fsm, { a: () => 1, b: rejects })],
  ['feedback', (fsm) => strategies(fsm, { a: { score: () => 1, feedback: rejects } })],
  ["a sequence's step", (fsm) => sequence(fsm, 'a').do(rejects)],
  ["a sequence's duration", (fsm) => sequence(fsm, 'a').wait(rejects)],
  ['an entry', (fsm) => nest(fsm, 'a', defineFSM({ initial: 'x' }), { entry: rejects })],
  ['a delegate', (fsm) => fsm.on('a', () => delegate('draw').on(fsm, 'a', rejects)(fsm))],
])('gives the rejection of %s to onError', async (_, setUp) => {
  const errors = [];
  const fsm = createFSM({ initial: 'a', onError: (error) => errors.push(error) });

  const unhandled = await unhandledDuring(() => void (setUp(fsm), fsm.update()));

  expect(errors.filter((error) => error === boom)).toHaveLength(1);
  expect(unhandled).toEqual([]);
});

describe("a child's settled()", () => {
  function withRegions() {
    const [loading, playing] = [gate(), gate()];
    const level = createFSM({ initial: 'x' });
    const music = createFSM({ initial: 'x' }).on('x', playing.hook);
    const game = createFSM({ initial: 'a' });
    nest(level, 'x', defineFSM({ initial: 'y' }).on('y', loading.hook));
    nest(game, 'a', level);
    nest(game, 'a', music);
    return { game: game.start(), level, loading, playing };
  }

  it('goes on waiting when the region beside it rejects, which is reported once', async () => {
    const { level, loading, playing } = withRegions();
    const status = watchSettled(level);

    const unhandled = await unhandledDuring(() => playing.fail(boom));

    expect([unhandled, status.done]).toEqual([[boom], false]);
    await loading.open();
    expect(status.done).toBe(true);
  });

  it('rejects for a machine inside it, as that of the root does', async () => {
    const { game, level, loading } = withRegions();
    const both = Promise.allSettled([level.settled(), game.settled()]);

    loading.reject(boom);
    await flush();

    expect((await both).map(({ reason }) => reason)).toEqual([boom, boom]);
  });
});
