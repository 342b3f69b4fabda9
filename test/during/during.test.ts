import { createFSM, defineFSM, during } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { hydrate, restore, save } from 'enum-fsm/save';
import { pop, push, unwind } from 'enum-fsm/stack';
import { build } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { KINDS } from '../kinds.js';
import { expectMisuse, fails, gate, recorder } from '../recorder.js';

describe.each(KINDS)('with $kind, a stay', ({ Idle, Jump, Fall, Dead, options }) => {
  /** A running machine whose stays are recorded by their number: `+1`, `~1`, `-1`. */
  function staying(states, more = {}) {
    const tools = recorder();
    const fsm = createFSM({ initial: Idle, ...options, ...more });
    const scopes = [];
    during(fsm, states, (scope) => {
      const number = scopes.push(scope);
      tools.calls.push(`+${number}`);
      return { update: tools.say(`~${number}`), exit: tools.say(`-${number}`) };
    });
    return { ...tools, fsm: fsm.start(), scopes };
  }

  describe('in one state', () => {
    it('begins anew with each visit, which it is given', () => {
      const { fsm, log, scopes } = staying(Jump);

      fsm.go(Jump, 'high');
      fsm.update();
      fsm.reenter(Jump);
      scopes[1].go(Idle);
      fsm.update();

      expect([log(), scopes[0].data]).toEqual(['+1 ~1 -1 +2 -2', 'high']);
    });

    it('has its place among the hooks, where off leaves it', () => {
      const { say, log } = recorder();
      const fsm = createFSM({ initial: Idle, ...options });
      const around = (word) => fsm.on(Idle, say(word), say(word), say(word));
      around('before');
      during(fsm, Idle, () => (say('+')(), { update: say('~'), exit: say('-') }));
      around('after');

      fsm.update();
      fsm.stop();
      expect(log()).toBe('before + after before ~ after before - after');

      fsm.off(Idle).start().stop();
      expect(log()).toBe('+ -');
    });

    it('delays the change with an async exit', async () => {
      const fsm = createFSM({ initial: Idle, ...options });
      const fade = gate();
      during(fsm, Idle, () => fade.hook);

      fsm.go(Jump);
      expect([fsm.pending, fade.scope.to]).toEqual([Jump, Jump]);

      await fade.open();
      expect(fsm.state).toBe(Jump);
    });
  });

  describe.each([[[Jump, Fall]], [{ except: [Idle, Dead] }]])('in %j', (states) => {
    it('lasts while the machine goes among them, and so does its signal', () => {
      const { fsm, log, scopes } = staying(states);

      fsm.go(Jump, 'high');
      const { signal } = scopes[0];
      fsm.go(Fall);
      fsm.reenter(Fall);
      fsm.update();
      expect([log(), signal.aborted]).toEqual(['+1 ~1', false]);

      fsm.go(Idle);
      expect([log(), signal.aborted]).toEqual(['-1', true]);
      expect({ ...scopes[0] }).toEqual({
        machine: fsm,
        context: undefined,
        state: Jump,
        data: 'high',
        from: Idle,
        signal,
      });
    });

    it('lasts, without updates, while one of them is on the stack', () => {
      const { fsm, log } = staying(states);
      fsm.go(Jump);

      push(fsm, Fall);
      fsm.go(Dead);
      fsm.update();
      pop(fsm);
      fsm.update();
      expect(log()).toBe('+1 ~1');

      push(fsm, Dead);
      unwind(fsm);
      expect(log()).toBe('-1');
    });

    it('outlasts a wildcard that clears the stack and leads to one of them', () => {
      const { fsm, log } = staying(states);
      rules(fsm).onEvent('*', 'drop', Fall);
      fsm.go(Jump);
      push(fsm, Idle);

      send(fsm, 'drop');

      expect(log()).toBe('+1');
    });

    it.each(['stop', 'reset'])('ends at a %s that cuts an async exit short', (verb) => {
      const { fsm, log, scopes } = staying(states);
      fsm.on(Jump, { exit: gate().hook }).go(Jump);
      fsm.go(Fall);

      fsm[verb]();

      expect([log(), scopes[0].signal.aborted]).toEqual(['+1 -1', true]);
    });
  });

  describe.each([Jump, [Jump, Fall], '*'].map((states) => ({ states })))(
    'in $states',
    ({ states }) => {
      function jumping(more) {
        const tools = staying(states, more);
        tools.fsm.go(Jump);
        tools.log();
        return tools;
      }

      it.each(['stop', 'reset'])('ends once at a %s, also under a stack', (verb) => {
        const { fsm, log } = jumping();
        push(fsm, Fall);

        fsm[verb]();
        fsm[verb]();

        expect(log()).toBe('-1');
      });

      it('gets no updates after clear(), but still its exit', () => {
        const { fsm, log } = jumping();

        fsm.clear().update();
        expect(log()).toBe('');

        fsm.go(Idle);
        fsm.stop();
        expect(log()).toBe('-1');
      });

      it('ends at a restore, and begins again with the next tick', () => {
        const { fsm, log } = jumping({ states: { Idle, Jump, Fall, Dead } });

        restore(fsm, save(fsm, { rerun: true }));
        expect(log()).toBe('-1');

        fsm.update();
        expect(log()).toBe('+2 ~2');
      });

      it('begins again at once if the restore enters', () => {
        const { fsm, log } = jumping({ states: { Idle, Jump, Fall, Dead } });

        restore(fsm, save(fsm, { rerun: true }), { enter: true });

        expect(log()).toBe('-1 +2');
      });

      it('begins with the first tick after hydrate', () => {
        const { fsm, log } = jumping();
        hydrate(fsm.reset(), { state: Jump });
        expect(log()).toBe('-1');

        fsm.update();

        expect(log()).toBe('+2 ~2');
      });
    },
  );
});

it("ends a child's stay before its parent's, on leaving and at a restore", () => {
  const { say, log } = recorder();
  const child = defineFSM({ initial: 'x' });
  const parent = createFSM({ initial: 'a' });
  during(parent, 'a', () => say('parent'));
  during(child, '*', () => say('child'));
  nest(parent, 'a', child);

  restore(parent.start(), save(parent, { rerun: true }));
  parent.update();
  parent.go('b');

  expect(log()).toBe('child parent child parent');
});

describe('clear() in the middle of a tick', () => {
  it("keeps that tick's update from a stay whose turn is still to come", () => {
    const { say, log } = recorder();
    const fsm = createFSM({ initial: 'a' }).on('a', { update: () => void fsm.clear() });
    during(fsm, 'a', () => ({ update: say('update'), exit: say('exit') }));

    fsm.update();
    fsm.stop();

    expect(log()).toBe('exit');
  });

  it('keeps it from a stay that begins with the tick, and clears as it does', () => {
    const { say, log } = recorder();
    const fsm = createFSM({ initial: 'a' });
    during(fsm, '*', () => {
      fsm.clear();
      return { update: say('update'), exit: say('exit') };
    });
    hydrate(fsm, { state: 'a' });

    fsm.update();
    fsm.stop();

    expect(log()).toBe('exit');
  });
});

it('gives each machine of a definition its own', () => {
  const definition = defineFSM({ initial: 'a' });
  during(definition, 'a', ({ context }) => {
    let ticks = 0;
    return { update: () => (context.ticks = ++ticks) };
  });
  const machines = [definition.spawn({}), definition.spawn({})];

  for (const index of [0, 1, 0]) machines[index].update();

  expect(machines.map(({ context }) => context.ticks)).toEqual([2, 1]);
});

it('does not wait for an async exit at a restore, nor at the change after it', () => {
  const fsm = createFSM({ initial: 'a' });
  const fade = gate();
  during(fsm, 'a', () => fade.hook);

  restore(fsm.start(), save(fsm, { rerun: true }));
  fsm.go('b');

  expect([fsm.state, fade.scope.signal.aborted]).toEqual(['b', true]);
});

describe('a mistake', () => {
  function reporting(begin) {
    const errors = [];
    const fsm = createFSM({ initial: 'a', onError: ({ message }) => errors.push(message) });
    during(fsm, 'a', begin);
    fsm.update();
    fsm.update();
    fsm.stop();
    return errors;
  }

  it('in begin is reported once', () => {
    expect(reporting(fails('boom'))).toEqual(['boom']);
    expect(reporting(async () => undefined)).toEqual([expect.stringContaining('is async')]);
  });

  it('in what begin returns does not cost the exit', () => {
    expect(reporting(() => ({ update: 3, exit: fails('exit') }))).toEqual([
      expect.stringContaining('the update that during() returned in "a" is 3'),
      'exit',
    ]);
  });

  it('in the arguments is refused before a state is added', () => {
    const fsm = createFSM();

    expectMisuse(() => during(fsm, 'a', {}), 'invalid-hook', 'Use a function');
    expectMisuse(() => during(fsm, ['a', NaN], () => undefined), 'unknown-state', 'NaN');
    expect(fsm.states).toEqual([]);
  });
});

it('stays out of a bundle that imports only createFSM', async () => {
  const bundled = async (name) => {
    const stdin = { contents: `export { ${name} } from './src/index.js';`, resolveDir: '.' };
    return (await build({ stdin, bundle: true, write: false })).outputFiles[0].text;
  };

  expect(await bundled('during')).toContain('src/during/');
  expect(await bundled('createFSM')).not.toContain('src/during/');
});

it.each([[['a', 'b']], ['*']])('ends a cleared stay in %j at the next change', (states) => {
  const fsm = createFSM({ initial: 'a' }).start();
  let open = 0;

  for (let round = 0; round < 100; round++) {
    during(fsm.clear(), states, () => (open++, () => open--));
    fsm.go(fsm.is('a') ? 'b' : 'a');
  }

  expect(open).toBe(1);
});
