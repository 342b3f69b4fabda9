import { createFSM, defineFSM } from 'enum-fsm';
import { restore, save } from 'enum-fsm/save';
import { pop, push } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';

const loader = () => createFSM({ states: ['idle', 'ready', 'menu'], initial: 'idle' });

describe('dataIn', () => {
  it('gives the payload of the current state', () => {
    const machine = defineFSM({ initial: 'idle' }).spawn();

    machine.go('ready', 0);

    expect(machine.dataIn('ready')).toBe(0);
  });

  it('gives nothing for a state that has been left', () => {
    const fsm = loader().start('ready', 'map');

    fsm.go('menu', 'options');

    expect(fsm.dataIn('ready')).toBeUndefined();
  });

  it('gives nothing before the start, and does not start the machine', () => {
    const fsm = loader();

    const data = fsm.dataIn('idle');

    expect(data).toBeUndefined();
    expect(fsm.running).toBe(false);
  });

  it('keeps the payload after a stop, as `state` keeps its value', () => {
    const fsm = loader().start('ready', 'map');

    fsm.stop();

    expect(fsm.dataIn('ready')).toBe('map');
  });

  it('gives the old payload until an async exit has finished', async () => {
    const fsm = loader().on('ready', { exit: () => Promise.resolve() });
    fsm.start('ready', 'map');

    fsm.go('menu', 'options');

    expect(fsm.dataIn('ready')).toBe('map');
    expect(fsm.dataIn('menu')).toBeUndefined();
    await fsm.settled();
    expect(fsm.dataIn('menu')).toBe('options');
  });

  it("gives a paused state's payload only once it has resumed", () => {
    const fsm = loader().start('ready', 'map');

    push(fsm, 'menu');
    const whilePaused = fsm.dataIn('ready');
    pop(fsm);

    expect(whilePaused).toBeUndefined();
    expect(fsm.dataIn('ready')).toBe('map');
  });

  it('gives a restored payload', () => {
    const fsm = loader();

    restore(fsm, save(loader().start('ready', 'map')));

    expect(fsm.dataIn('ready')).toBe('map');
  });

  it('refuses a state outside a closed set', () => {
    const fsm = loader();

    const ask = () => fsm.dataIn('redy');

    expect(ask).toThrow(expect.objectContaining({ code: 'unknown-state' }));
  });
});
