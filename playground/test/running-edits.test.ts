// What an edit does to the machines that run, and what Undo gives back.
import { expect, test } from 'vitest';
import {
  active,
  button,
  enter,
  laidOut,
  openChart,
  openPaused,
  page,
  playUntil,
  select,
  state,
  step,
  tick,
  timeline,
  traceText,
} from './support/browser';
import { seesaw } from './support/charts';

async function remove(name: string) {
  await select(name);
  await page.keyboard.press('Delete');
  await state(name).waitFor({ state: 'detached' });
  await laidOut();
  expect(await page.getByRole('alert').count()).toBe(0);
}

async function undo() {
  await page.keyboard.press('ControlOrMeta+z');
  await laidOut();
}

/** Follows the guard "rounds" to its first fight, and stops there. */
async function openFight() {
  await openPaused('guards');
  await button('rounds').click();
  await page.getByLabel('Speed').selectOption('8');
  await button('Play').click();
  await expect.poll(traceText).toContain('Pursuit → Attacking');
  await button('Pause').click();
  const times = (await traceText()).matchAll(/([\d.]+) s\s+Pursuit → Attacking/g);
  await timeline().fill(String(Math.round(60 * Number([...times].at(-1)[1])) + 2));
  await expect.poll(active).toEqual(['Attacking']);
}

/** Where the guard goes by the rule that leads to Default. */
async function afterFight() {
  const ends = async () => [...(await traceText()).matchAll(/Attacking → (\w+)\s+KilledTarget/g)];
  await expect.poll(ends).toEqual([]);
  await button('Play').click();
  await expect.poll(ends).not.toEqual([]);
  await button('Pause').click();
  return (await ends()).at(-1)[1];
}

test('Default means what it did once a deletion is undone, also after a rewind', async () => {
  await openFight();
  await remove('Patrolling');
  await step(3);
  const meanwhile = (await tick()) - 1;
  await undo();

  expect(await afterFight()).toBe('Patrolling');
  await timeline().fill(String(meanwhile));
  expect(await afterFight()).toBe('Patrolling');
});

test('Default means the initial state once the state that it meant is deleted', async () => {
  await openFight();
  await remove('Patrolling');

  expect(await afterFight()).toBe('Idle');
});

test('Default keeps its meaning when the active state is deleted', async () => {
  await openFight();
  await remove('Attacking');
  expect(await traceText()).toMatch(/Attacking → Idle\s+its state has left the chart/);
  await step();
  await undo();
  await step();

  expect(await afterFight()).toBe('Patrolling');
});

const withHistory = {
  on: {
    children: [{ ...seesaw('up', 'down', 'tip'), history: true }],
    rules: [{ event: 'flip', to: 'off' }],
  },
  off: {
    rules: [
      { event: 'flip', to: 'on' },
      { event: 'wait', to: 'away' },
    ],
  },
  away: { rules: [{ event: 'flip', to: 'on' }] },
};

test('history remembers a state whose deletion is undone, wherever the machine has gone since', async () => {
  await openChart(withHistory);
  for (const event of ['tip', 'flip']) await button(event).click();
  await remove('down');
  await step(2);
  await button('wait').click();
  await undo();
  expect(await active()).toEqual(['away']);

  await button('flip').click();
  await expect.poll(active).toEqual(['on', 'down']);
});

test('Undo leads back into an active state that was deleted, and the trace says so', async () => {
  await openChart(withHistory);
  await button('tip').click();
  await remove('down');
  expect(await active()).toEqual(['on', 'up']);
  await step(2);
  await undo();

  expect(await active()).toEqual(['on', 'down']);
  expect(await traceText()).toMatch(
    /up → down\s+back where an edit.*down → up\s+its state has left/s,
  );
});

const worker = (cause: object) => ({
  initial: 'idle',
  states: {
    idle: { rules: [{ ...cause, to: 'busy' }] },
    busy: { rules: [{ ...cause, to: 'done' }] },
    done: {},
  },
});

test.each([
  { by: 'events', first: { event: 'tip' }, second: { event: 'tap' } },
  { by: 'timers', first: { after: 900 }, second: { after: 0.1 } },
])(
  'renames in one region leave the trace of another that moves by $by',
  async ({ first, second }) => {
    await openChart({ both: { children: [worker(first), worker(second)] } });
    if (second.event) for (let count = 0; count < 2; count++) await button(second.event).click();
    else await playUntil(20);
    const rename = async (from: string, to: string, nth: number) => {
      await state(from).nth(nth).locator('.name').click();
      await enter('Name', to);
      await state(to).waitFor();
      await laidOut();
    };

    for (const name of ['idle', 'busy', 'done']) await rename(name, `${name}A`, 0);
    expect(await traceText()).toMatch(/busy → done\s.*idle → busy\s.*› idle\s.*› idleA\s/s);

    await rename('busy', 'working', 0);
    expect(await traceText()).toMatch(/working → done\s.*idle → working\s/s);
    expect(await active()).toEqual(['both', 'idleA', 'done']);
  },
);

test('a state that code knows by name runs on under another spelling', async () => {
  await openFight();
  await select('Attacking');
  await enter('Name', 'attacking');
  await laidOut();

  expect(await active()).toEqual(['attacking']);
});
