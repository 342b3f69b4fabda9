import { createFSM, defineFSM } from 'enum-fsm';
import { attempt, onTransition, precondition } from 'enum-fsm/async';
import { delegate } from 'enum-fsm/delegate';
import { check, describe as describeMachine } from 'enum-fsm/inspect';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { onPause, pop, push } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';
import { KINDS } from '../kinds.js';
import { expectMisuse, recorder } from '../recorder.js';

describe.each(KINDS)('with $kind,', ({ Idle, Jump, Fall, Dead, options }) => {
  const make = () => ({ fsm: createFSM({ initial: Idle, ...options }), ...recorder() });

  describe('onEach', () => {
    it('binds each row to its state', () => {
      const { fsm, say, log } = make();
      fsm.onEach({
        [Idle]: { exit: say('stand up') },
        [Jump]: { enter: say('leap'), update: say('rise') },
        [Fall]: {},
        [Dead]: {},
      });

      fsm.go(Jump);
      fsm.update();

      expect([log(), fsm.state]).toEqual(['stand up leap rise', Jump]);
    });

    it('keeps the order bound, also for a state that is seen only later', () => {
      const { fsm, say, log } = make();
      fsm
        .on('*', say('first'))
        .onEach({ [Fall]: { enter: say('second') } })
        .on('*', say('third'));

      fsm.start(Fall);

      expect(log()).toBe('first second third');
    });

    it('binds nothing if a row is bad', () => {
      const { fsm, say, log } = make();
      const table = { [Idle]: { enter: say('bound') }, [Dead]: { entre: say('typo') } };

      expectMisuse(() => fsm.onEach(table), 'invalid-hook', 'unknown hook "entre"');

      fsm.start();
      expect(log()).toBe('');
    });

    it.each([(fsm) => fsm.clear(), (fsm) => fsm.off('*')])('is undone by %s', (undo) => {
      const { fsm, say, log } = make();

      undo(fsm.onEach({ [Fall]: { enter: say('bound') } })).start(Fall);

      expect(log()).toBe('');
    });

    it('declares its states to a restore', () => {
      const { say, log } = recorder();
      const spawn = () =>
        defineFSM({ initial: Idle, states: { Idle, Fall }, ...options })
          .onEach({ [Fall]: { update: say('fall') } })
          .spawn();
      const copy = spawn();

      restore(copy, save(spawn().start(Fall)));
      copy.update();

      expect(log()).toBe('fall');
    });
  });

  describe("the row '*'", () => {
    const table = { '*': [Dead], [Idle]: [Jump], [Jump]: [Idle, Dead], [Fall]: [], [Dead]: [Idle] };

    it('adds its targets to each row that is not empty', () => {
      const canDie = [Idle, Jump, Fall].map((from) =>
        make().fsm.allow(table).start(from).can(Dead),
      );

      expect(canDie).toEqual([true, true, false]);
    });

    it('is seen by rules, descriptions and check', () => {
      const fsm = make().fsm.allow(table);
      rules(fsm).onEvent(Idle, 'hit', Dead);

      const edges = describeMachine(fsm).edges.filter(
        ({ cause, to }) => cause === 'allow' && to === Dead,
      );

      expect(edges.map(({ from }) => from)).toEqual([Idle, Jump]);
      expect(check(fsm).findings.map(({ kind }) => kind)).not.toContain('dead-rule');
      expect(send(fsm, 'hit')).toBe(true);
    });

    it('is refused whole if it is no list, or leads to a state without a row', () => {
      const { fsm } = make();

      expectMisuse(() => fsm.allow({ ...table, '*': Dead }), 'unknown-state', '"*" needs a row');
      expectMisuse(() => fsm.allow({ ...table, '*': [9] }), 'unknown-state', '9 needs a row');
      expect(fsm.can(Fall)).toBe(true);
    });
  });

  describe('{ except }', () => {
    const living = { except: [Dead] };
    const tour = (fsm, step = (state) => fsm.go(state)) => [Jump, Dead, Fall].map(step);

    it('binds to all other states, also those that are named later', () => {
      const { fsm, calls } = make();
      fsm.on(living, ({ state }) => void calls.push(state));

      tour(fsm);

      expect(calls).toEqual([Idle, Jump, Fall]);
    });

    it('unbinds from them', () => {
      const { fsm, calls } = make();
      fsm.on('*', ({ state }) => void calls.push(state)).off(living);

      tour(fsm);

      expect(calls).toEqual([Dead]);
    });

    it('disables and enables them', () => {
      const { fsm } = make();

      expect(tour(fsm.disable(living))).toEqual([false, true, false]);
      expect(tour(fsm.disable('*').enable(living))).toEqual([true, false, true]);
    });

    it('selects states for delegates and the stack', () => {
      const { fsm, calls } = make();
      const draw = delegate('draw').on(fsm, living, ({ state }) => void calls.push(state));
      onPause(fsm, living, () => void calls.push('pause'));

      tour(fsm, (state) => (fsm.go(state), draw(fsm), push(fsm, Idle), pop(fsm)));

      expect(calls).toEqual([Jump, 'pause', Fall, 'pause']);
    });

    it('selects both ends of an edge', async () => {
      const { fsm, calls } = make();
      onTransition(fsm, living, living, ({ to }) => void calls.push(to));
      precondition(fsm, { except: [Idle, Dead] }, { except: [Dead] }, () => 'no');

      tour(fsm);

      expect(calls).toEqual([Jump]);
      expect(await attempt(fsm, Idle)).toMatchObject({ reason: 'vetoed' });
    });

    it('is refused if it names no state', () => {
      const { fsm, say, log } = make();

      expectMisuse(() => fsm.on({ except: [NaN] }, say('bound')), 'unknown-state', 'NaN');

      fsm.start();
      expect(log()).toBe('');
    });
  });
});

describe('onEach', () => {
  it.each(['0', 0])('leaves the key "0" open until it is seen as %j', (zero) => {
    const { say, log } = recorder();
    const fsm = createFSM({ initial: 'a' }).onEach({ a: {}, 0: { enter: say('zero') } });

    fsm.go(zero);

    expect([log(), fsm.states]).toEqual(['zero', ['a', zero]]);
  });

  it.each([{ c: {} }, { 7: {} }, { '*': {} }])(
    'refuses the row %j, which is for no state',
    (row) => {
      const fsm = createFSM({ states: ['a', 'b'] });

      expectMisuse(() => fsm.onEach({ a: {}, b: {}, ...row }), 'unknown-state', 'unknown state');
    },
  );

  it('refuses what is no table', () => {
    expectMisuse(() => createFSM().onEach(null), 'invalid-argument', 'the table is null');
  });
});
