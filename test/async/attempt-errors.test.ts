import { createFSM } from 'enum-fsm';
import { attempt, precondition } from 'enum-fsm/async';
import { nest } from 'enum-fsm/nest';
import { wait } from 'enum-fsm/timing';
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
      await expect(attempt(fsm, 'b')).rejects.toThrow('boom');
      await fsm.settled();
    });

    expect(unhandled).toEqual([]);
  });

  it('is not left over for a later attempt', async () => {
    const fsm = setUp(createFSM({ initial: 'a' }));
    await attempt(fsm, 'b').catch(() => undefined);

    const outcome = await attempt(fsm.clear().reset(), 'c');

    expect(outcome).toEqual({ ok: true });
    await fsm.settled();
  });

  it.each(['the first', 'the second'])(
    'in %s of two regions rejects that one alone',
    async (which) => {
      const regions = [
        setUp(createFSM({ initial: 'a' })),
        createFSM({ initial: 'a' }).on('b', flush),
      ];
      const parent = createFSM({ initial: 'x' });
      const ordered = which === 'the first' ? regions : [...regions].reverse();
      for (const region of ordered) nest(parent, 'x', region);
      parent.start();

      const attempts = new Map(ordered.map((region) => [region, attempt(region, 'b')]));

      expect(await Promise.allSettled(regions.map((region) => attempts.get(region)))).toMatchObject(
        [{ reason: { message: 'boom' } }, { value: { ok: true } }],
      );
    },
  );
});

it('gives the caller the errors of two steps together', async () => {
  const fsm = createFSM({ initial: 'a' })
    .on('a', { exit: rejects })
    .on('a', { exit: flush })
    .on('b', fails('bang'));

  await expect(attempt(fsm, 'b')).rejects.toMatchObject({
    errors: [{ message: 'boom' }, { message: 'bang' }],
  });
});

it('rejects with the error of the start that it makes', async () => {
  await expect(attempt(createFSM({ initial: 'a' }).on('a', boom), 'b')).rejects.toThrow('boom');
});

it('rejects with the error of the parent that its arrival sends on', async () => {
  const [parent, child] = [createFSM({ initial: 'x' }).on('y', boom), createFSM({ initial: 'a' })];
  nest(parent, 'x', child, { exits: { b: 'y' } });
  parent.start();

  await expect(attempt(child, 'b')).rejects.toThrow('boom');
});

it('takes the error of its own change out of an update, and leaves that its own', async () => {
  let outcome;
  const fsm = createFSM({ initial: 'a' })
    .on('a', { update: (visit) => void (outcome = attempt(visit, 'b')) })
    .on('a', { update: fails('bang') })
    .on('b', boom);

  expect(() => fsm.update()).toThrow('bang');
  await expect(outcome).rejects.toThrow('boom');
});

it('stays pending while an enter hook is in a wait', async () => {
  const fsm = createFSM({ initial: 'a' }).on('b', (visit) => wait(visit, 1));
  const outcome = attempt(fsm, 'b');
  expect(await Promise.race([outcome, flush()])).toBe(undefined);

  fsm.update(1);

  expect(await outcome).toEqual({ ok: true });
});

it('rejects on arrival, although another enter hook goes on', async () => {
  const fsm = createFSM({ initial: 'a' })
    .on('b', (visit) => wait(visit, 1))
    .on('b', boom);

  await expect(attempt(fsm, 'b')).rejects.toThrow('boom');
});
