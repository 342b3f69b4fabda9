// The recipes for components and servers.
import { build } from 'esbuild';
import type { Page, Route } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { openPage } from './support/browser.js';
import { bundle } from './support/bundle.js';
import { configure } from './support/compile.js';
import { linkPackages, writeFiles } from './support/project.js';
import { OPTIONS, createRecipeProject, recipes } from './support/recipes.js';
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

/** The URLs of the page's requests that have failed or were aborted. The list keeps growing. */
function failedRequestsOf(page: Page) {
  const urls: string[] = [];
  page.on('requestfailed', (request) => urls.push(request.url()));
  return urls;
}

test('the Vue recipe passes vue-tsc', async () => {
  await configure(project, ['SaveButton.vue'], { ...OPTIONS, jsx: 'preserve' });

  expect(await run(project, installed('.bin/vue-tsc'))).toBe('');
});

describe.each([
  {
    framework: 'React, under StrictMode,',
    script: `import { StrictMode } from 'react';
      import { createRoot } from 'react-dom/client';
      import { SaveButton } from './SaveButton.tsx';
      const root = createRoot(document.body.appendChild(document.createElement('div')));
      root.render(<StrictMode><SaveButton url="/one" /><SaveButton url="/two" /></StrictMode>);
      window.unmount = () => root.unmount();`,
  },
  {
    framework: 'Vue',
    script: `import { createApp, h } from 'vue';
      import SaveButton from './SaveButton.vue';
      const app = createApp(() => [h(SaveButton, { url: '/one' }), h(SaveButton, { url: '/two' })]);
      app.mount(document.body);
      window.unmount = () => app.unmount();`,
  },
  {
    framework: 'Svelte',
    script: `import { mount, unmount } from 'svelte';
      import SaveButton from './SaveButton.svelte';
      const target = document.body;
      const buttons = ['/one', '/two'].map((url) => mount(SaveButton, { target, props: { url } }));
      window.unmount = () => buttons.forEach((button) => unmount(button));`,
  },
])('$framework', ({ script }) => {
  test('gives each button a machine, whose request is aborted on unmounting', async () => {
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

    const aborted = failedRequestsOf(page);
    await page.evaluate('unmount()');
    await expect.poll(() => aborted).toContainEqual(expect.stringMatching(/two$/));
    expect(requests).toHaveLength(2);
    expect(errors).toEqual([]);
  });
});

/** The React button in an Activity, with its request under way. */
async function openSavingButton() {
  const script = `import { Activity, StrictMode } from 'react';
    import { flushSync } from 'react-dom';
    import { createRoot } from 'react-dom/client';
    import { SaveButton } from './SaveButton.tsx';
    const root = createRoot(document.body.appendChild(document.createElement('div')));
    window.render = (mode) => {
      const app = <StrictMode><Activity mode={mode}><SaveButton url="/one" /></Activity></StrictMode>;
      flushSync(() => root.render(app));
    };
    window.unmount = () => root.unmount();
    render('visible');`;
  const { page, errors } = await openPage(project, await bundle(project, script));
  const requests: Route[] = [];
  await page.route('**/one', (route) => requests.push(route));
  await page.getByRole('button').click();
  await expect.poll(() => requests.length).toBe(1);
  return { page, errors, requests, aborted: failedRequestsOf(page) };
}

test('the React button keeps its state and its timer while an Activity hides it', async () => {
  const { page, errors, requests, aborted } = await openSavingButton();
  const label = () => page.getByRole('button').innerText();

  await page.evaluate(`render('hidden')`);
  await page.evaluate(`render('visible')`);
  expect(await label()).toBe('Saving…');
  expect(aborted).toEqual([]);

  await page.evaluate(`render('hidden')`);
  await Promise.all([page.waitForEvent('response'), requests[0]?.fulfill()]);
  await page.waitForTimeout(2500); // Longer than "Saved" is shown for.
  await Promise.all([page.getByText('Saved').waitFor(), page.evaluate(`render('visible')`)]);
  expect(await label()).toBe('Saved');

  await expect.poll(label).toBe('Save');
  expect(requests).toHaveLength(1);
  expect(errors).toEqual([]);
});

test('the React button aborts its request when it is unmounted while hidden', async () => {
  const { page, errors, aborted } = await openSavingButton();

  await page.evaluate(`render('hidden')`);
  await page.evaluate('unmount()');

  await expect.poll(() => aborted).toEqual([expect.stringMatching(/one$/)]);
  expect(errors).toEqual([]);
});

test('the React button still works after Fast Refresh, which cleans every effect up', async () => {
  await linkPackages(project, ['react-refresh']);
  await writeFiles(project, {
    'Edited.tsx': recipes['SaveButton.tsx']?.replace('<button', '<button title="Edited"') ?? '',
  });
  const script = `import refresh from 'react-refresh/runtime';
    import { SaveButton } from './SaveButton.tsx';
    import { SaveButton as Edited } from './Edited.tsx';
    refresh.injectIntoGlobalHook(window);
    refresh.register(SaveButton, 'SaveButton');
    window.edit = () => {
      refresh.register(Edited, 'SaveButton');
      refresh.performReactRefresh();
    };
    const { createRoot } = await import('react-dom/client');
    createRoot(document.body.appendChild(document.createElement('div'))).render(<SaveButton url="/one" />);`;
  const { page, errors } = await openPage(project, await bundle(project, script));
  const requests: Route[] = [];
  await page.route('**/one', (route) => requests.push(route));
  await page.getByRole('button').waitFor();

  await page.evaluate('edit()');
  await page.getByTitle('Edited').click();

  await expect.poll(() => requests.length).toBe(1);
  expect(await page.getByRole('button').innerText()).toBe('Saving…');
  expect(errors).toEqual([]);
});

test('the React view hydrates under a Suspense boundary after its machine has moved', async () => {
  const app = `import { Suspense } from 'react';
    const app = (View) => <main><Suspense fallback="Wait"><View /></Suspense></main>;`;
  const html = await runInNode(
    `${app}
     import { renderToString } from 'react-dom/server';
     import { GreetingView } from './GreetingView.tsx';
     console.log(JSON.stringify(renderToString(app(GreetingView))));`,
  );
  // The view's module is not evaluated until it arrives, as with a chunk that is split off.
  const script = `${app}
    import { lazy } from 'react';
    import { hydrateRoot } from 'react-dom/client';
    import { loader } from './greeting.js';
    const View = lazy(async () => {
      await new Promise((arrive) => (window.arrive = arrive));
      return { default: (await import('./GreetingView.tsx')).GreetingView };
    });
    Object.assign(window, { loader, fromServer: document.querySelector('button') });
    hydrateRoot(document.querySelector('#root'), app(View));`;
  const body = `<div id="root">${String(html)}</div>${await bundle(project, script)}`;
  const { page, errors } = await openPage(project, body);
  await page.waitForFunction('window.arrive');

  await page.evaluate(`loader.go('failed'), arrive()`);

  await page.getByRole('button', { name: 'Retry' }).waitFor();
  expect(errors).toEqual([]);
  expect(await page.evaluate('fromServer.textContent')).toBe('Retry');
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
