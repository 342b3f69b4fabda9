import { createFSM } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { restore, save } from 'enum-fsm/save';
import { describe, expect, it } from 'vitest';
import { recorder } from '../recorder.js';

describe("a reload that changes a state's exit actions", () => {
  function setUp() {
    const { log, say } = recorder();
    const fsm = createFSM({ initial: 'a' });
    const actions = { Old: say('old'), New: say('new'), Reload: () => load('exit = New') };
    const load = (lines) => loadChart(fsm, parseTable(`[a]\n${lines}\n[b]`), { actions });
    return { fsm, load, log };
  }

  it('from an enter action leaves that visit the old ones, and gives the next the new', () => {
    const { fsm, load, log } = setUp();
    load('enter = Reload\nexit = Old');

    fsm.start();
    fsm.reenter('a');
    fsm.go('b');

    expect(log()).toBe('old new');
  });

  it('gives a restored visit the new ones', () => {
    const { fsm, load, log } = setUp();
    load('exit = Old');
    fsm.start();
    load('exit = New');

    restore(fsm, save(fsm));
    fsm.go('b');

    expect(log()).toBe('new');
  });
});
