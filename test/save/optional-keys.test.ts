import { readFileSync } from 'node:fs';
import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { nest, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { describe, expect, it } from 'vitest';
import { recorder } from '../recorder.js';

// Users keep snapshots, so these files must load in every later release. Never edit one.
function load(name) {
  const { log, say } = recorder();
  const fsm = createFSM({ initial: 'idle' })
    .on('hurt', { enter: say('first') })
    .on('hurt', { enter: say('second') });
  rules(fsm).after('known', 2, 'menu');
  const bomb = defineFSM({ initial: 'fuse' });
  nest(fsm, 'bomb', bomb);
  rules(bomb).after('fuse', 1, stateOf(fsm, 'known'));
  loadChart(fsm, parseTable('[idle]\n[menu]'));
  const file = new URL(`../fixtures/snapshots/v1-optional/${name}.json`, import.meta.url);
  restore(fsm, JSON.parse(readFileSync(file, 'utf8')));
  return { fsm, log };
}

describe('a stored snapshot', () => {
  it('with "unfinished" runs only those enter hooks', () => {
    const { log } = load('unfinished');

    expect(log()).toBe('second');
  });

  it('with "stranded" leaves its state on the next tick', () => {
    const { fsm } = load('stranded');

    fsm.update();

    expect(fsm).toMatchObject({ previous: 'old', state: 'idle' });
  });

  it('with "stranded" false stays', () => {
    const { fsm } = load('not-stranded');

    fsm.update();

    expect(fsm.state).toBe('known');
  });

  it('with "retired" keeps those states closed', () => {
    const { fsm } = load('retired');

    expect(fsm.previous).toBe('old');
    expect(fsm.can('old')).toBe(false);
  });

  it("with a visit's accepted go makes that change", () => {
    const { fsm } = load('accepted-go');

    expect(fsm.dataIn('known')).toEqual({ loot: 1 });
  });

  it('with a "carry" on a change gives the next timer that start', () => {
    const { fsm } = load('carry');

    fsm.update(1.5);
    const justBefore = fsm.state;
    fsm.update(0.25);

    expect(justBefore).toBe('known');
    expect(fsm.state).toBe('menu');
  });
});

describe('a visit to a state that code knows and a reload has dropped', () => {
  const define = (table) => {
    const fsm = createFSM().on('flee', { enter: () => undefined });
    loadChart(fsm, parseTable(`initial = idle\n${table}`));
    return fsm;
  };

  it.each([
    ['before the reload moves on', (fsm, reload) => (fsm.go('flee'), reload()), 'idle'],
    ['after the reload stays', (fsm, reload) => (reload(), fsm.go('flee')), 'flee'],
  ])('that began %s after a restore', (_, act, state) => {
    const [original, copy] = [define('[idle]\n[flee]'), define('[idle]')];
    act(original, () => loadChart(original, parseTable('initial = idle\n[idle]')));

    restore(copy, save(original));
    copy.update();

    expect(copy.state).toBe(state);
  });
});
