// Every state of every scene, at several moments: the answer is seen whole, and agrees with the machine.
import { expect, test } from 'vitest';
import { openPaused, page, playUntil, tick, timeline } from './support/browser';
import { SCENES, oracleAt } from './support/oracle';

const MOMENTS = [0, 170, 430];
const JARGON = /child|go\(\)|over\(|minTime|guard|visit/;
const PART = /([^:;,.(]*(?:\([^)]*\))?[^:;,.()]*) (holds|fails)\b/g;

/** The answer, and whether all of it lies on the screen and within its box. */
const shown = () =>
  page.getByRole('note').evaluate((box) => {
    const range = new Range();
    range.selectNodeContents(box);
    const [text, frame] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
    const isWhole =
      text.top >= frame.top &&
      text.bottom <= Math.min(frame.bottom, innerHeight) &&
      text.right <= frame.right;
    return { text: box.innerText, isWhole };
  });

function claimsIn(text: string) {
  return [...text.replaceAll('no entry rule holds', '').matchAll(PART)].map(
    ([, part, verdict]) => ({
      part: part.trim().replace(/^(and|as|though) /, ''),
      holds: verdict === 'holds',
    }),
  );
}

function check(text: string, path: string[], oracle: ReturnType<typeof oracleAt>) {
  const lines = text.split('\n');
  const [first] = lines;
  expect(text).not.toMatch(JARGON);
  expect(new Set(lines).size).toBe(lines.length);
  expect(first === `It is in "${path.at(-1)}" now.`).toBe(oracle.isIn(path));
  if (oracle.isIn(path)) return;

  for (const { part, holds } of claimsIn(text)) expect(oracle.holds(part), part).toBe(holds);
  for (const [, name, value] of text.matchAll(/[(,] ?(\w+) is (\d+(?:\.\d+)?)/g))
    expect(Number(value)).toBeCloseTo(oracle.valueOf(name), 1);
  for (const [, name, score] of first.matchAll(/"(\w+)" (?:scores )?(\d+(?:\.\d+)?)/g))
    expect(Number(score)).toBeCloseTo(oracle.scoreOf(name), 1);
  const [, left = 0] = /cooling down, with ([\d.]+) s left/.exec(first) ?? [];
  if (oracle.isIn(path.slice(0, -1))) expect(Number(left)).toBeCloseTo(oracle.cooling(path), 1);

  const gate = path.find((_, depth) => !oracle.isIn(path.slice(0, depth + 1)));
  const ways = oracle.inForce().filter(({ to }) => to === gate);
  if (ways.length) expect(first).toMatch(/(Ready|Not yet|Not now): /);
  if (ways.some(({ cause }) => cause === 'strategy')) expect(first).toMatch(/scores [\d.]+, /);
  if (oracle.hasChart && ways.length) {
    // The line that decides gives a reading, and one that agrees with its verdict.
    const verdicts = claimsIn(first).map(({ holds }) => holds);
    const isElse = ways.some(({ label }) => label.startsWith('not '));
    expect(new Set(verdicts)).toEqual(new Set([/Ready|comes first/.test(first) !== isElse]));
  }
}

test.each(Object.keys(SCENES))('%s', async (scene) => {
  await openPaused(scene);
  await playUntil(Math.max(...MOMENTS));
  const boxes = await page.locator('[data-state]').all();
  const ids = await Promise.all(boxes.map((box) => box.getAttribute('data-box')));
  expect(boxes.length).toBeGreaterThan(1);

  for (const moment of MOMENTS) {
    await timeline().fill(String(moment));
    await expect.poll(tick).toBe(moment);
    const oracle = oracleAt(scene, moment);
    for (const [index, box] of boxes.entries()) {
      const keys = ids[index].split('/').filter((_, at) => at % 4 === 1);
      const path = keys.map((key) => JSON.parse(decodeURIComponent(key)));
      await box.press('Enter');
      const { text, isWhole } = await shown();

      const where = `${path.join('/')} at step ${moment}:\n${text}\n`;
      expect(isWhole, where).toBe(true);
      expect(() => check(text, path, oracle), where).not.toThrow();
    }
  }
});
