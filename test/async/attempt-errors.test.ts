import { createFSM } from 'enum-fsm';
import { attempt, precondition } from 'enum-fsm/async';
import { nest } from 'enum-fsm/nest';
import { describe, expect, it } from 'vitest';
import { fails, flush, unhandledDuring } from '../recorder.js';

const boom = fails('boom');
const rejects = async () => boom();

describe.each([
  ['an exit hook that throws', (fsm) => fsm.on('a', { exit: boom })],
  ['an exit hook that rejects', (fsm) => fsm.on('a', { exit: rejects })],
  [
    'an exit hook that rejects long before another ends',
    (fsm) => fsm.on('a', { exit: rejects }).on('a', { exit: flush }),
  ],
  ['an enter hook that throws', (fsm) => fsm.on('b', boom)],
  ['an enter hook that rejects at once', (fsm) => fsm.on('b', rejects)],
  ['an enter hook that rejects later', (fsm) => fsm.on('b', () => flush().then(boom))],
  [
    'an enter hook after an async check',
    (fsm) => (precondition(fsm.on('b', boom), 'a', 'b', async () => true), fsm),
  ],
])('the error of %s', (_, setUp) => {
  it.each(['a root', 'a child'])('reaches the caller of attempt on %s, once', async (kind) => {
    const fsm = setUp(createFSM({ initial: 'a' }));
    const parent = createFSM({ initial: 'x' });
    if (kind === 'a child') nest(parent, 'x', fsm);
    parent.start();

    const unhandled = await unhandledDuring(async () => {
      expect(await attempt(fsm, 'b')).toEqual({ ok: true });
      await expect(fsm.settled()).rejects.toThrow('boom');
      await fsm.settled();
    });

    expect(unhandled).toEqual([]);
  });

  it('stays unhandled if nobody asks in time', async () => {
    const fsm = setUp(createFSM({ initial: 'a' }));

    const unhandled = await unhandledDuring(() => attempt(fsm, 'b').then(flush));

    expect(unhandled.map(({ message }) => message)).toEqual(['boom']);
    await fsm.settled();
  });
});

it('gives the caller the early errors of two steps together', async () => {
  const fsm = createFSM({ initial: 'a' })
    .on('a', { exit: rejects })
    .on('a', { exit: flush })
    .on('b', fails('bang'));

  await attempt(fsm, 'b');

  await expect(fsm.settled()).rejects.toMatchObject({
    errors: [{ message: 'boom' }, { message: 'bang' }],
  });
});
