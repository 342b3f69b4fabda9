import { expect, test } from 'vitest';
import {
  button,
  openChart,
  openPaused,
  page,
  picture,
  playUntil,
  region,
  select,
  selectRule,
  state,
  step,
  textOf,
  timeline,
  traceText,
  link,
} from './support/browser';
import { openGame } from './support/game';
import { SCENES } from './support/oracle';

const answer = () => textOf('note');
const verdict = async () => (await answer()).split('\n')[0];

/** The first step of the fight after which something is true of it. */
function firstStep(isSo: (fight: ReturnType<typeof SCENES.boss>) => boolean, from = 0) {
  const fight = SCENES.boss();
  fight.step(0);
  let tick = 0;
  for (; tick < from || !isSo(fight); tick++) fight.step(1 / 60);
  return { tick, world: fight.world };
}

test('only the rules in force are read, also on the way to an inactive parent', async () => {
  await openPaused('student');
  await button('Fit').click();

  await select('eat');
  expect(await verdict()).toMatch(/^Not now: energy > 8 fails \(energy is [\d.]+\)\.$/);
  expect(await answer()).not.toContain('entry');

  await select('tv');
  expect(await verdict()).toMatch(/^"tv" is inside "play"\. Not now: hunger < 1 fails/);
  expect(await answer()).toContain('Entered now, "play" would begin in');
});

test("the drone's leader is given a score, and what it still waits for", async () => {
  const drone = SCENES.drone();
  const [{ machine }] = drone.actors;
  let tick = 0;
  for (drone.step(0); machine.state !== 'hunt'; tick++) drone.step(1 / 60);
  await openPaused('drone');
  await playUntil(tick);
  await timeline().fill(String(tick - 1));

  await select('hunt');

  expect(await verdict()).toMatch(/^Not yet: "hunt" scores [\d.]+, and "\w+" [\d.]+, but /);
});

test('a minion is told of only while it is there, with its own gauge and a mark', async () => {
  const risen = firstStep(({ world }) => world.minions[0].opacity === 1);
  const gone = firstStep(({ world }) => !world.minions[0].active, risen.tick);
  const meters = () => page.getByRole('meter').evaluateAll((all) => all.map((it) => it.ariaLabel));
  await openPaused('boss');

  await page.locator('canvas').click({ position: { x: 2, y: 2 } });
  expect(await button('boss').getAttribute('aria-pressed')).toBe('true');
  await page.locator('[data-kind="any"]').first().press('Enter');
  expect(await answer()).toContain('leave out stalk');
  await button('minion 1').click();
  await select('rise');
  expect(await answer()).toBe('This minion has not been summoned yet.');
  expect(await meters()).toEqual([]);

  await playUntil(gone.tick);
  await timeline().fill(String(gone.tick));
  await select('lunge');
  expect(await answer()).toMatch(/^This minion has crumbled\. [^\n]*$/);

  await timeline().fill(String(risen.tick));
  await expect.poll(meters).toEqual(['lunge cooldown']);
  const marked = await picture();
  await button('boss').click();
  expect(await meters()).toEqual(['health', 'strain']);
  expect(await picture()).not.toBe(marked);
});

test('a click on an edge explains that edge', async () => {
  await openPaused('player');
  await step();

  await selectRule('apex');

  expect(await answer()).toBe(
    'This rule does not count now, as the machine is in "idle".\njump → fall: apex',
  );
  expect(await link('apex').getAttribute('data-selected')).toBe('true');
  expect(await state('fall').getAttribute('data-selected')).toBe('false');
});

test('the trace tells a jump and history from an entry rule', async () => {
  const child = {
    history: true,
    initial: 'low',
    entry: [{ when: 'Hot', to: 'high' }],
    states: { low: {}, high: {} },
  };
  await openChart({
    out: {
      rules: [
        { event: 'leap', to: 'in/high' },
        { event: 'back', to: 'in' },
      ],
    },
    in: { rules: [{ event: 'leave', to: 'out' }], children: [child] },
  });
  const send = (event: string) => region('Scene').getByRole('button', { name: event }).click();

  await send('leap');
  expect(await traceText()).toMatch(/in › high\s+a jump led here: on leap/);
  expect(await link('Hot').getAttribute('data-taken')).toBe('false');

  await send('leave');
  await send('back');
  expect(await traceText()).toMatch(/in › high\s+back where it was last/);
});

test("a game's states are answered in plain words, with its own report at hand", async () => {
  await openGame(`
    import { createFSM } from 'enum-fsm';
    import { connect } from 'enum-fsm/inspect';
    import { rules } from 'enum-fsm/rules';
    const lamp = createFSM({ initial: 0, states: { Off: 0, On: 1, Broken: 2 } });
    rules(lamp).after(0, 250, 1).onEvent(2, 'mend', 0);
    connect({ lamp: lamp.start() }, { url: PLAYGROUND });`);

  await select('Broken');
  await expect.poll(verdict).toBe('No rule of its machine leads from "Off" to "Broken".');
  expect(await answer()).not.toContain('go()');

  await select('On');
  expect(await verdict()).toBe('Not yet: it waits for a timer of 250 s.');
  await page.getByText('own report').click();
  await expect.poll(answer).toContain('after 250, with 250 left');
});
