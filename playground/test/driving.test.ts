import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  active,
  button,
  chart,
  dragEdge,
  enter,
  link,
  open,
  openChart,
  openFile,
  openPaused,
  page,
  problemsText,
  reload,
  select,
  selectRule,
  state,
  step,
  textOf,
  tick,
  typeOver,
} from './support/browser';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const valueOf = (input) => page.getByLabel(`Value of ${input}`);
const slider = (name) => page.getByRole('slider', { name });

async function setInput(input, text) {
  await typeOver(valueOf(input), text);
  await page.keyboard.press('Enter');
}

test("the manual's JSON chart begins alive, and inputs outlast a restart and a reload", async () => {
  await open('own');
  await openFile('example.json', /```json\n(.*?)```/s.exec(read('docs/chart.md'))[1]);
  await state('patrol').waitFor();
  await expect.poll(tick).toBeGreaterThan(3);
  expect(await active()).toEqual(['patrol']);

  await setInput('health', '3');
  await button('Restart').click();
  expect(await slider('health').inputValue()).toBe('3');
  await reload();
  expect(await slider('health').inputValue()).toBe('3');
});

test.each([
  { when: 'speed > 0.1 && speed < 0.9', input: 'speed', typed: '0.5' },
  { when: 'x == 7.5', input: 'x', typed: '7.5' },
  { when: 'distance < range', input: 'range', typed: '250' },
])('a typed value makes $when hold, and the thumb agrees', async ({ when, input, typed }) => {
  await openChart({
    a: { rules: [{ when, to: 'b' }] },
    b: { rules: [{ when: 'speed >= 6', to: 'a' }] },
  });

  await setInput(input, typed);
  await step();

  expect(await active()).toEqual(['b']);
  expect(await slider(input).inputValue()).toBe(typed);
});

test('every case can be chosen, also of an input that is compared', async () => {
  await openChart({
    a: { rules: [{ switch: 'level', cases: { 1: 'b', boss: 'c' } }] },
    b: { rules: [{ when: 'level > 3', to: 'a' }] },
    c: {},
  });

  await page.getByRole('combobox', { name: 'level' }).selectOption('boss');
  await step();

  expect(await active()).toEqual(['c']);
});

test('number and thumb agree after a threshold is lowered', async () => {
  await openChart({ a: { rules: [{ when: 'heat > 60', to: 'b' }] }, b: {} });
  await slider('heat').press('End');
  await selectRule('heat > 60');

  await enter('Condition', 'heat > 2');

  expect(await slider('heat').inputValue()).toBe('120');
  expect(await valueOf('heat').inputValue()).toBe('120');
});

test('a table that names what the scene lacks is explained, and the user chooses', async () => {
  await openPaused('guards');

  await openFile('typo.txt', '[Idle]\nRaechTarget>Dead\n[Dead]\n');
  expect(await textOf('dialog')).toMatch(/Line 2: .*"RaechTarget".*Did you mean "ReachTarget"/);
  await button("Open as the guard's chart").click();

  expect(page.url()).toMatch(/#guards$/);
  expect(await problemsText()).toContain('RaechTarget');
});

test('the user chooses which tank gets a chart', async () => {
  await openPaused('tanks');

  await openFile('scanner.json', read('examples/tanks/scanner.json').replace(': 4', ': 9'));
  await button("Open as the scanner's chart").click();

  await link('after 9 s').waitFor();
  await button('chaser').click();
  expect(Object.keys((await chart()).states)).toEqual(['patrol', 'chase']);
});

test.each([
  { typed: 'not Sees', advice: 'Write ! instead of "not"' },
  { typed: 'armed == true', advice: 'Write the input alone' },
])('$typed is marked, and becomes no input', async ({ typed, advice }) => {
  await openPaused('own');
  await selectRule('weight > 20 && !Locked');

  await enter('Condition', typed);

  expect(await problemsText()).toContain(advice);
  expect(await page.getByRole('group', { name: 'Inputs' }).innerText()).not.toMatch(/Sees|true/);
});

test('a colour that does not exist is marked', async () => {
  await openPaused('own');
  await select('open');

  await enter('Colour', 'gren');

  expect(await problemsText()).toContain('"gren" is no colour');
});

test('a rule on a state that is an exit is marked', async () => {
  const child = { initial: 'in', exits: { door: 'out' }, states: { in: {}, door: {} } };
  await openChart({ house: { children: [child] }, out: {} });

  await dragEdge('door', 'in');

  expect(await problemsText()).toContain('"door" is an exit');
});

test.each([
  {
    name: 'shut.json',
    text: '{"version": 1, "initial": "a", "states": {"a": {"children": [{"states": {"b": {}}}]}}}',
    message: 'This sub-machine has no way in',
  },
  { name: 'bare.txt', text: '[*]\nupdate = Breathe\n', message: 'There is no state here yet' },
])('$name opens, marked in plain words', async ({ name, text, message }) => {
  await openPaused('own');

  await openFile(name, text);

  expect(await problemsText()).toContain(message);
});
