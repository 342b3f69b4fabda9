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
  expect(await traceText()).toMatch(/in › high\s+a jump led here/);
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
  await expect.poll(verdict).toBe('No rule leads from "Off" to "Broken".');
  expect(await answer()).not.toContain('go()');

  await select('On');
  expect(await verdict()).toBe('Not yet: it waits for a timer of 250 s.');
  await page.getByText('own report').click();
  await expect.poll(answer).toContain('after 250, with 250 left');
});

test('a way into a parent is offered only if the goal can be reached from where it lands', async () => {
  const swarming = firstStep(({ machine }) => machine.is('swarm'));
  await openPaused('boss');
  await playUntil(swarming.tick);
  await timeline().fill(String(swarming.tick));
  await button('Fit').click();

  await select('roar');

  expect(await verdict()).toBe('"roar" is inside "frenzy". Not yet: it needs "a third left".');
  expect(await answer()).not.toContain('stagger');
});

test('an entry rule that does not hold keeps a way into its parent from being offered', async () => {
  const entry = [{ when: 'Hot', to: 'high' }];
  const child = { initial: 'low', entry, states: { low: {}, high: {} } };
  await openChart({ out: { rules: [{ event: 'enter', to: 'in' }] }, in: { children: [child] } });

  await select('high');
  expect(await answer()).toContain('"in" would begin in "low", as no entry rule holds');
  expect(await answer()).not.toContain('on enter');

  await region('Scene').getByLabel('Hot').click();
  await expect.poll(answer).toContain('out → in: on enter');
});

test('one of several ways is not said to be needed', async () => {
  await openPaused('player');
  await step();

  await select('airSlash');

  expect(await answer()).not.toContain('has to');
  expect(await answer()).toContain('idle → jump: on jump');
  expect(await answer()).toContain('idle → fall: no floor');
});

test('a state that every way passes is said to be needed, and each rule from it is named', async () => {
  const rising = firstStep(({ world }) => world.minions[0].opacity > 0 && world.minions[0].active);
  await openPaused('boss');
  await playUntil(rising.tick);
  await timeline().fill(String(rising.tick));
  await button('minion 1').click();

  await select('crumble');

  expect(await verdict()).toContain('has to go to "chase" first');
  expect(await answer()).toContain('chase → crumble: boss dead, or on hit');
});

test('a rule that leads to Remain is said to change nothing', async () => {
  await openChart({ a: { rules: [{ when: 'Calm', to: 'Remain' }] }, b: {} });
  await select('a');

  await button('1. Calm → Remain').click();

  expect(await answer()).toBe(
    'This rule leads to no other state, and later rules are still tried.',
  );
});

test('a drawn target is not left to chance, as its weight may be 0', async () => {
  await openPaused('boss');
  await button('Fit').click();

  await state('slam').first().locator('.name').click();

  expect(await verdict()).toContain('only if its weight in the code is above 0');
  expect(await verdict()).not.toContain('chance');
});

test('the trace tells of history in a machine that is written in code', async () => {
  await openPaused('player');
  await page.keyboard.press('s');
  await step();
  await button('Play').click();

  await expect
    .poll(async () => {
      await page.keyboard.press('h');
      return traceText();
    })
    .toContain('dead → alive');

  expect(await traceText()).toMatch(/alive › mage\s+back where it was last/);
});

test('the trace gives a time in seconds, to two decimals', async () => {
  await openPaused('player');
  await step();
  await page.keyboard.press('ArrowDown');
  await step(23);

  await page.keyboard.press('ArrowDown');
  await step();

  expect(await traceText()).toMatch(/"dash" is cooling down, with 0\.\d\d s left/);
});
