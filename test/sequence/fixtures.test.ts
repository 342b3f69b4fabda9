// Users keep snapshots, so these files must load in every later release. Never edit one.
import { readFileSync } from 'node:fs';
import { createFSM, defineFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { restore } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { pop } from 'enum-fsm/stack';
import { expect, it } from 'vitest';
import { recorder, ticks } from '../recorder.js';

function describeBoss({ calls, say }) {
  const boss = createFSM({ initial: 'volley', states: ['volley', 'fade', 'menu'] });
  const eye = defineFSM({ initial: 'open' });
  sequence(boss, 'volley').repeat(Infinity, (wave) =>
    wave.repeat(3, (shot) => shot.do(say('fire')).wait(1)).do(say('reload')),
  );
  sequence(boss, 'fade').do(say('begin'));
  sequence(boss, 'fade')
    .over(
      () => 4,
      (visit, progress) => calls.push(progress),
    )
    .if(
      () => true,
      (steps) =>
        steps
          .until(({ time }) => time >= 6)
          .wait(1)
          .do(say('gone')),
    );
  sequence(eye, 'open').while(
    () => true,
    (steps) => steps.wait(3).do(say('blink')),
  );
  sequence(boss, 'menu').wait(1).do(pop);
  nest(boss, 'volley', eye);
  return boss;
}

it.each([
  { name: 'loops', expected: 'fire reload fire blink fire' },
  { name: 'over', expected: '0.5 0.75 1' },
  { name: 'until', expected: 'gone' },
  { name: 'paused', expected: 'fire reload fire blink' },
])('goes on from the snapshot "$name"', ({ name, expected }) => {
  const tools = recorder();
  const boss = describeBoss(tools);
  const file = new URL(`../fixtures/snapshots/v1-sequences/${name}.json`, import.meta.url);

  restore(boss, JSON.parse(readFileSync(file, 'utf8')));
  ticks(boss, 3);

  expect(tools.log()).toBe(expected);
});
