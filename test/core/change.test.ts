import { createFSM } from 'enum-fsm';
import { send } from 'enum-fsm/rules';
import { describe, expect, it } from 'vitest';
import { expectMisuse, recorded, started, thrownBy, visits } from '../recorder.js';

describe('a change', () => {
  it('aborts, exits, changes, enters and tells, in that order', () => {
    const { fsm, calls, say, listen, log } = recorded();
    const note = () => calls.push(`(${fsm.state})`);
    fsm
      .on('a', {
        enter: ({ signal }) => signal.addEventListener('abort', say('abort')),
        exit: note,
      })
      .on('b', note);
    fsm.start();
    log();
    listen(fsm);
    expect(fsm.go('b')).toBe(true);
    expect(log()).toBe('abort -a (a) +b (b) a>b');
  });

  it('does nothing towards the current state, unless asked to re-enter', () => {
    const { fsm, log, listen } = started();
    listen(fsm);
    fsm.update(3);
    expect([fsm.go('a'), fsm.can('a'), fsm.time]).toEqual([false, false, 3]);
    expect([fsm.reenter('a'), fsm.time, fsm.previous]).toEqual([true, 0, 'a']);
    expect(log()).toBe('~a -a +a a>a');
  });

  it('tells hooks about the stay', () => {
    const context = {};
    const fsm = createFSM({ initial: 'a', context });
    const seen = [];
    const look =
      (...keys) =>
      (...args) =>
        void seen.push([args.length, ...keys.map((key) => args[0][key])]);
    fsm.on(
      'b',
      look('state', 'from', 'data', 'time', 'entering'),
      look('time', 'dt'),
      look('state', 'to', 'data', 'time'),
    );
    const all = visits(fsm);
    fsm.go('b', 'gift');
    fsm.update(2);
    fsm.update(0.5);
    fsm.go('c');
    expect(seen).toEqual([
      [1, 'b', 'a', 'gift', 0, false],
      [1, 2, 2],
      [1, 2.5, 0.5],
      [1, 'b', 'c', 'gift', 2.5],
    ]);
    expect(all[1].machine).toBe(fsm);
    expect(all[1].context).toBe(context);
    fsm.update(9);
    expect([all[1].time, all[1].signal.aborted, all[2].signal.aborted]).toEqual([2.5, true, false]);
  });

  it('ends a departure at the arrival, and gives it no way to go', () => {
    const { fsm } = started();
    let departure, during;
    fsm
      .on('a', { exit: (it) => ((departure = it), (during = [it.signal.aborted, it.go('c')])) })
      .go('b');
    expect([during, departure.signal.aborted, fsm.state]).toEqual([[false, false], true, 'b']);
  });
});

describe('steps', () => {
  it('finishes entering a state before leaving it again', () => {
    const { fsm, log, say, listen } = started();
    fsm.on('b', ({ go }) => go('c')).on('b', say('+b'));
    listen(fsm);
    fsm.go('b');
    expect(log()).toBe('-a +b +b a>b -b +c b>c');
  });

  it('exits once when an exit hook asks for another change', () => {
    const { fsm, log } = started();
    fsm.on('a', { exit: ({ machine }) => machine.go('c') }).go('b');
    expect(log()).toBe('-a +b -b +c');
  });

  it('runs waiting requests in order, and judges each when it runs', () => {
    const { fsm, log } = started();
    let answers;
    fsm.allow({ a: ['b'], b: ['c'], c: ['d'], d: [] });
    fsm.on('b', () => (answers = [fsm.go('c'), fsm.go('a'), fsm.go('d'), fsm.state])).go('b');
    expect([answers, log()]).toEqual([[true, true, true, 'b'], '-a +b -b +c -c +d']);
  });

  it('names the two states of a loop, and stays usable', () => {
    const fsm = createFSM({ initial: 'a', name: 'ping' });
    let entries = 0;
    fsm.on('a', ({ go }) => (entries++, go('b'))).on('b', ({ go }) => (entries++, go('a')));
    expectMisuse(() => fsm.start(), 'loop', /^ping: .*"b" and "a"/);
    expect(entries).toBe(10_001);

    fsm.off('*').on('*', { update: ({ go }) => go('c') });
    fsm.update();
    expect(fsm.state).toBe('c');
  });

  it('takes 10,000 requests in each outer call', () => {
    const { fsm } = started();
    let count = 10_000;
    const answers = [];
    fsm.on('a', {
      update: () => Array.from({ length: count }, () => answers.push(send(fsm, 'e'))),
    });
    fsm.update();
    fsm.update();
    count += 2;
    expect(thrownBy(() => fsm.update()).code).toBe('loop');
    expect(answers.filter((answer) => !answer)).toHaveLength(2);
  });

  it('ends a loop that runs through onError', () => {
    const codes = [];
    const fsm = createFSM({
      initial: 'a',
      onError: (error) => (codes.push(error.code), fsm.reenter('a')),
    });
    fsm.on('a', () => JSON.parse('{')).start();
    expect(codes.filter(Boolean)).toEqual(['loop']);
    expect(fsm.go('b')).toBe(true);
  });
});

describe("a visit's go", () => {
  it('is judged at once, and works once', () => {
    const { fsm, log } = started();
    let answers;
    fsm
      .disable('x')
      .on('a', { update: ({ go }) => (answers = [go('a'), go('x'), go('b', 1), go('c')]) });
    const all = visits(fsm);
    fsm.update();
    expect([answers, all[0].data, log()]).toEqual([[false, false, true, false], 1, '~a -a +b']);
  });

  it('works from outside a step, until the visit ends', () => {
    const { fsm } = recorded();
    const all = visits(fsm);
    fsm.start();
    const { go } = all[0];
    expect([go('b'), fsm.state, go('c'), fsm.go('a'), go('c'), fsm.state]).toEqual([
      true,
      'b',
      false,
      true,
      false,
      'a',
    ]);
    expect(all[0].go).toBe(go);
  });

  it("is dropped if the visit ends first, while the machine's always acts", () => {
    const { fsm, log } = started();
    fsm
      .on('a', { update: ({ go, machine }) => (machine.go('b'), go('c'), machine.go('d')) })
      .update();
    expect(log()).toBe('~a -a +b -b +d');
  });

  it('skips the rest of the tick', () => {
    const { fsm, log, say } = started();
    fsm
      .on('a', { update: ({ go }) => go('b') })
      .on('a', { update: say('skipped') })
      .update();
    fsm
      .on('b', { update: () => fsm.go('c') })
      .on('b', { update: say('skipped') })
      .update();
    expect(log()).toBe('~a -a +b ~b -b +c');
  });
});

describe('a tick', () => {
  it('adds dt to the time, by default 1', () => {
    const { fsm } = started();
    fsm.update();
    fsm.update(0);
    fsm.update(0.25);
    expect(fsm.time).toBe(1.25);
  });
});

describe('listeners', () => {
  it('are all told when the first unsubscribes itself', () => {
    const { fsm, log, say } = started();
    const off = fsm.onChange(() => (say('1')(), off()));
    fsm.onChange(say('2'));
    fsm.onChange(say('3'));
    fsm.off('*').go('b');
    fsm.go('c');
    expect(log()).toBe('1 2 3 2 3');
  });

  it('count once per subscription', () => {
    const { fsm, log, say } = started();
    const listener = say('told');
    const off = fsm.off('*').onChange(listener);
    fsm.onChange(listener);
    off();
    off();
    fsm.go('b');
    expect(log()).toBe('told');
  });
});
