import { createFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { restore, save } from 'enum-fsm/save';
import { onPause, onResume, pop, push } from 'enum-fsm/stack';
import { expect, it } from 'vitest';
import { recorded } from '../recorder.js';

it('pauses each state that a restore enters under another', () => {
  const { fsm, child, log, calls } = recorded({ initial: 'level' });
  const inner = child('walk');
  nest(fsm, 'level', inner);
  for (const one of [fsm, inner]) {
    onPause(one, '*', ({ state }) => void calls.push(`pause:${state}`));
    onResume(one, '*', ({ state }) => void calls.push(`resume:${state}`));
  }
  push(fsm, 'menu');
  const snapshot = save(fsm);
  fsm.reset();
  log();

  restore(fsm, snapshot, { enter: true });
  pop(fsm);

  expect(log()).toBe('+level +walk pause:walk pause:level +menu -menu resume:level resume:walk');
});

it('leaves what was asked of a paused child out of the snapshot, once that has stopped', () => {
  const game = createFSM({ initial: 'level' });
  const legs = createFSM({ initial: 'idle' });
  nest(game, 'level', legs, { history: true });
  push(game, 'menu');
  legs.go('sprint');

  game.stop();

  expect(JSON.stringify(save(game))).not.toContain('sprint');
});
