// The recipes for components and servers.
import { build } from 'esbuild';
import type { Route } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { openPage } from './support/browser.js';
import { bundle } from './support/bundle.js';
import { configure } from './support/compile.js';
import { OPTIONS, createRecipeProject } from './support/recipes.js';
import { installed, run } from './support/run.js';

let project: string;

beforeAll(async () => {
  project = await createRecipeProject();
});

/** Runs a script in Node until nothing keeps it alive, and parses the JSON that it prints. */
async function runInNode(script: string): Promise<unknown> {
  await build({
    absWorkingDir: project,
    stdin: { contents: script, loader: 'tsx', resolveDir: project },
    outfile: 'server.js',
    bundle: true,
    format: 'esm',
    jsx: 'automatic',
    packages: 'external',
  });
  return JSON.parse(await run(project, process.execPath, 'server.js'));
}

test('the Vue recipe passes vue-tsc', async () => {
  await configure(project, ['SaveButton.vue'], { ...OPTIONS, jsx: 'preserve' });

  expect(await run(project, installed('.bin/vue-tsc'))).toBe('');
});

describe.each([
  {
    framework: 'React, under StrictMode,',
    lastRequest: 'finishes',
    script: `import { StrictMode } from 'react';
      import { createRoot } from 'react-dom/client';
      import { SaveButton } from './SaveButton.tsx';
      const root = createRoot(document.body.appendChild(document.createElement('div')));
      root.render(<StrictMode><SaveButton url="/one" /><SaveButton url="/two" /></StrictMode>);
      window.unmount = () => root.unmount();`,
  },
  {
    framework: 'Vue',
    lastRequest: 'is aborted',
    script: `import { createApp, h } from 'vue';
      import SaveButton from './SaveButton.vue';
      const app = createApp(() => [h(SaveButton, { url: '/one' }), h(SaveButton, { url: '/two' })]);
      app.mount(document.body);
      window.unmount = () => app.unmount();`,
  },
  {
    framework: 'Svelte',
    lastRequest: 'is aborted',
    script: `import { mount, unmount } from 'svelte';
      import SaveButton from './SaveButton.svelte';
      const target = document.body;
      const buttons = ['/one', '/two'].map((url) => mount(SaveButton, { target, props: { url } }));
      window.unmount = () => buttons.forEach((button) => unmount(button));`,
  },
])('$framework', ({ script, lastRequest }) => {
  test(`gives each button a machine, whose request ${lastRequest} on unmounting`, async () => {
    const { page, errors } = await openPage(project, await bundle(project, script));
    const buttons = page.getByRole('button');
    const labels = () => buttons.allInnerTexts();
    const requests: Route[] = [];
    await page.route(/\/(one|two)$/, (route) => requests.push(route));

    await buttons.first().dblclick();
    await buttons.last().click();
    await expect.poll(() => requests.length).toBe(2);
    expect(await labels()).toEqual(['Saving…', 'Saving…']);

    await Promise.all([page.getByText('Saved').waitFor(), requests[0]?.fulfill()]);
    await expect.poll(labels).toEqual(['Save', 'Saving…']);

    const ended =
      lastRequest === 'finishes'
        ? page.waitForEvent('response')
        : page.waitForEvent('requestfailed');
    await page.evaluate('unmount()');
    if (lastRequest === 'finishes') await requests[1]?.fulfill();
    expect((await ended).url()).toMatch(/two$/);
    expect(requests).toHaveLength(2);
    expect(errors).toEqual([]);
  });
});

test('the React button keeps its state and its timer while an Activity hides it', async () => {
  const script = `import { Activity, StrictMode } from 'react';
    import { flushSync } from 'react-dom';
    import { createRoot } from 'react-dom/client';
    import { SaveButton } from './SaveButton.tsx';
    const root = createRoot(document.body.appendChild(document.createElement('div')));
    window.render = (mode) => {
      const app = <StrictMode><Activity mode={mode}><SaveButton url="/one" /></Activity></StrictMode>;
      flushSync(() => root.render(app));
    };
    render('visible');`;
  const { page, errors } = await openPage(project, await bundle(project, script));
  const label = () => page.getByRole('button').innerText();
  const requests: Route[] = [];
  await page.route('**/one', (route) => requests.push(route));
  await page.getByRole('button').click();
  await expect.poll(() => requests.length).toBe(1);

  await page.evaluate(`render('hidden')`);
  await page.evaluate(`render('visible')`);
  expect(await label()).toBe('Saving…');

  await page.evaluate(`render('hidden')`);
  await Promise.all([page.waitForEvent('response'), requests[0]?.fulfill()]);
  await page.waitForTimeout(2500); // Longer than "Saved" is shown for.
  await Promise.all([page.getByText('Saved').waitFor(), page.evaluate(`render('visible')`)]);
  expect(await label()).toBe('Saved');

  await expect.poll(label).toBe('Save');
  expect(requests).toHaveLength(1);
  expect(errors).toEqual([]);
});

test('the React recipes render on a server, and leave no timer running', async () => {
  const html = await runInNode(
    `import { renderToString } from 'react-dom/server';
     import { GreetingView } from './GreetingView.tsx';
     import { SaveButton } from './SaveButton.tsx';
     console.log(JSON.stringify(renderToString(<><GreetingView /><SaveButton url="/" /></>)));`,
  );

  expect(html).toBe('<button>Load</button><button>Save</button>');
});

describe('orders in PGlite', () => {
  let results: Record<string, unknown>;

  beforeAll(async () => {
    results = (await runInNode(
      `import { PGlite } from '@electric-sql/pglite';
       import { SCHEMA, pay, sweep, wakeAll } from './orders.js';
       const db = new PGlite();
       await db.exec(SCHEMA);
       const payIt = (shop) => pay(shop, 1);
       const forget = () => db.query('UPDATE orders SET due = NULL').then(() => null);
       const failEarly = () => Promise.reject(new Error('Disk full'));
       const failLate = () => new Promise((done) => setTimeout(done, 20)).then(failEarly);

       /** Each round is workers that race, on one row. Before each, the row grows older by \`age\`. */
       async function play(rounds, { state = 'cart', age = '0 s', charge, failing = {} } = {}) {
         await db.exec('DELETE FROM orders');
         await db.query('INSERT INTO orders (id, state) VALUES (1, $1)', [state]);
         const calls = { checks: 0, charges: 0, writes: 0 };
         const query = (sql, values) =>
           (sql.startsWith('UPDATE') && failing[++calls.writes]?.()) || db.query(sql, values);
         const shop = {
           db: { query },
           inStock: async () => ++calls.checks > 0,
           charge: async () => (calls.charges++, charge?.() ?? 'R-1'),
         };
         const answers = [];
         for (const workers of rounds) {
           await db.query('UPDATE orders SET written = written - $1::interval, due = due - $1::interval', [age]);
           answers.push(...(await Promise.all(workers.map((work) => work(shop).catch((error) => error.message)))));
         }
         const { rows } = await db.query(
           \`SELECT state, data, version, round(time / 3600) AS hours,
              round(extract(epoch FROM due - now())::float8 / 3600) AS "hoursLeft" FROM orders\`,
         );
         return { answers, ...calls, row: rows[0] };
       }

       console.log(JSON.stringify({
         race: await play([[payIt, payIt]]),
         midway: await play([[payIt]], { state: 'paying' }),
         overdue: await play([[payIt]], { age: '30 hours' }),
         offline: await play([[payIt]], { charge: () => Promise.reject(new Error('Offline')) }),
         sweepers: await play([[sweep, sweep], [sweep]], { age: '30 hours' }),
         notDue: await play([[sweep], [sweep]], { age: '3 hours' }),
         dueAgain: await play([[sweep], [sweep]], { age: '14 hours' }),
         beforeWaking: await play([[forget], [sweep]], { age: '3 hours' }),
         afterWaking: await play([[forget], [wakeAll], [sweep]], { age: '3 hours' }),
         'the claim, at once': await play([[payIt]], { failing: { 1: failEarly } }),
         'the claim, later': await play([[payIt]], { failing: { 1: failLate } }),
         'the receipt, at once': await play([[payIt]], { failing: { 2: failEarly } }),
         'the receipt, later': await play([[payIt]], { failing: { 2: failLate } }),
         'a sweep, at once': await play([[sweep]], { age: '30 hours', failing: { 1: failEarly } }),
       }));
       await db.close();`,
    )) as typeof results;
  });

  test('are charged once by two workers that have both loaded and checked the row', () => {
    expect(results.race).toMatchObject({
      answers: ['paid', 'Another worker has changed the order.'],
      checks: 2,
      charges: 1,
      row: { state: 'paid', data: 'R-1', hoursLeft: null },
    });
  });

  test('are not charged again when loaded in the middle of a charge', () => {
    expect(results.midway).toMatchObject({ answers: ['paying'], charges: 0, writes: 0 });
  });

  test('cannot be paid once they have expired, even before a sweep', () => {
    expect(results.overdue).toMatchObject({ answers: ['expired'], charges: 0 });
  });

  test("stay claimed if the charge throws, and the worker's call rejects", () => {
    expect(results.offline).toMatchObject({ answers: ['Offline'], row: { state: 'paying' } });
  });

  test('wake for a timer that a deploy has added, though they had no deadline', () => {
    expect(results.beforeWaking).toMatchObject({ row: { state: 'cart', hoursLeft: null } });
    expect(results.afterWaking).toMatchObject({ row: { state: 'abandoned', hoursLeft: 16 } });
  });

  test('go through an overdue chain of timers once when two sweepers race', () => {
    expect(results.sweepers).toMatchObject({
      answers: [[1], [], []],
      writes: 2,
      row: { state: 'expired', hours: 5, hoursLeft: null, version: 1 },
    });
  });

  test('are left alone until they are due', () => {
    expect(results.notDue).toMatchObject({
      answers: [[1], []],
      row: { state: 'abandoned', hours: 2, hoursLeft: 19 },
    });
  });

  test('keep their time from one sweep to the next', () => {
    expect(results.dueAgain).toMatchObject({
      answers: [[1], [1]],
      row: { state: 'expired', hours: 3 },
    });
  });

  test.each([
    ['the claim, at once', 'cart', 0],
    ['the claim, later', 'cart', 0],
    ['the receipt, at once', 'paying', 1],
    ['the receipt, later', 'paying', 1],
    ['a sweep, at once', 'cart', 0],
  ])('reject to the caller when a write fails: %s', (name, state, charges) => {
    expect(results[name]).toMatchObject({ answers: ['Disk full'], charges, row: { state } });
  });
});
