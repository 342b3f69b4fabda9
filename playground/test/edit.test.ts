import { parseChart } from 'enum-fsm/chart';
import { expect, test } from 'vitest';
import { createGuards } from '../../examples/guards/guards';
import {
  active,
  addState,
  button,
  chart,
  downloaded,
  dragEdge,
  enter,
  field,
  laidOut,
  link,
  open,
  openPaused,
  page,
  problemsText,
  replaceText,
  select,
  state,
  textOf,
  traceText,
} from './support/browser';

test('a guard takes an edge drawn with the mouse, here and in Node', async () => {
  await openPaused('guards');
  await addState('Nap');
  await field('Add update action').selectOption('Heal');
  await button('purple').click();
  await dragEdge('Idle', 'Nap');
  await button('When').click();
  await enter('Condition', 'health > 50');
  await field('Priority').selectOption('1');
  await button('Play').click();
  await expect.poll(active).toEqual(['Nap']);
  expect(await traceText()).toMatch(/Idle → Nap\s+health > 50/);

  const loaded = parseChart(await downloaded());
  expect(loaded.states.Nap).toEqual({ update: ['Heal'], color: '#b7f' });
  expect(loaded.states.Idle.rules[0]).toEqual({ when: 'health > 50', to: 'Nap' });
  const guards = createGuards(1, loaded);
  guards.step(1 / 60);
  expect(guards.actors[0].machine.state).toBe('Nap');
});

test('builds a sub-machine with an entry rule, a final state and an exit', async () => {
  await openPaused('tanks');
  await select('patrol');
  await button('+ Sub-machine').click();
  await addState('scan');
  await addState('done');
  await field('final').check();
  await dragEdge('scan', 'done');
  await enter('Event', 'enough');
  await dragEdge('state1', 'chase');
  await laidOut();
  await page.getByText('sub-machine', { exact: true }).click();
  await button('+ Entry rule').click();
  await enter('Entry condition', '!TargetAlive');
  await field('Entry state').selectOption('scan');

  await button('Restart').click();
  await expect.poll(active).toEqual(['patrol', 'scan']);
  await button('enough').click();
  expect(await active()).toEqual(['patrol', 'done']);
  expect((await chart()).states.patrol.children).toEqual([
    {
      initial: 'state1',
      entry: [{ when: '!TargetAlive', to: 'scan' }],
      final: ['done'],
      exits: { state1: 'chase' },
      states: { state1: {}, scan: { rules: [{ event: 'enough', to: 'done' }] }, done: {} },
    },
  ]);
});

test('broken text is marked, the last good chart runs on, and undo mends it', async () => {
  await open('tanks');
  const good = await downloaded();
  const broken = good.replace('"initial":', '"initial"');
  await replaceText(broken);
  expect(await page.locator('.cm-lintRange-error').innerText()).toContain('"initial"');
  expect(await problemsText()).toContain('Line 4');
  expect(await button('+ State').isDisabled()).toBe(true);
  await button('Restart').click();
  await page.getByLabel('Speed').selectOption('8');
  await expect.poll(traceText).toContain('patrol → chase');

  await page.keyboard.press('ControlOrMeta+z');
  expect(await page.locator('.cm-lintRange-error').count()).toBe(0);
  expect(await downloaded()).toBe(good);
  await button('Redo').click();
  expect(await downloaded()).toBe(broken);
});

test('a misspelt input is marked on its edge and in the text', async () => {
  await openPaused('tanks');
  await link('Look').locator('.label').click();
  await enter('Condition', 'Lok');
  await laidOut();
  expect(await link('Lok').getAttribute('aria-invalid')).toBe('true');
  expect(await problemsText()).toContain('Did you mean "Look"?');
  expect(await page.locator('.cm-lintRange-error').innerText()).toContain('Lok');
});

test('the diagram and the scene follow the text', async () => {
  await openPaused('tanks');
  await button('Step').click();
  await replaceText(
    '{ "version": 1, "initial": "spin", "states": { "spin": { "update": ["Scan"] } } }',
  );
  await button('Step').click();
  await expect.poll(active).toEqual(['spin']);
  expect(await state('patrol').count()).toBe(0);

  await page.getByLabel('Time', { exact: true }).press('Home');
  expect(await textOf('alert')).toContain('does not fit the chart');
  expect(await active()).toEqual(['spin']);
});

test('renaming and deleting a state take its edges along', async () => {
  await openPaused('tanks');
  const original = await chart();
  await select('patrol');
  await enter('Name', '__proto__');
  expect(await chart()).toMatchObject({
    initial: '__proto__',
    states: { chase: { rules: [{ else: '__proto__' }] } },
  });
  await select('__proto__');
  await page.keyboard.press('Delete');
  expect(await chart()).toEqual({
    $schema: original.$schema,
    version: 1,
    initial: 'chase',
    states: { chase: { color: '#e44', update: ['Chase', 'Attack'] } },
  });
  await button('Undo').click();
  await button('Undo').click();
  expect(await chart()).toEqual(original);
});

test('an edit that makes no chart is refused with the reason', async () => {
  await openPaused('tanks');
  await select('patrol');
  await enter('Name', 'chase');
  expect(await textOf('alert')).toContain('already a state named "chase"');
  await enter('Colour', '12');
  expect(await textOf('alert')).toContain('must be a hex colour');
  expect(await button('Undo').isDisabled()).toBe(true);
});

test('a name that looks like HTML stays text', async () => {
  const name = '<img src=x onerror=alert(1)>';
  await openPaused('tanks');
  await addState(name);
  await field('initial').click();
  await button('Restart').click();
  await expect.poll(active).toEqual([name]);
  expect(await state(name).innerText()).toBe(name);
  expect(await traceText()).toContain(name);
  expect(await textOf('note')).toContain(name);
  expect(await page.locator('img[src="x"]').count()).toBe(0);
});
