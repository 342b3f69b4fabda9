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
  test('gives each button a machine, which ends with its component', async () => {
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

    const [aborted] = await Promise.all([
      page.waitForEvent('requestfailed'),
      page.evaluate('unmount()'),
    ]);
    expect(aborted.url()).toMatch(/two$/);
    expect(requests).toHaveLength(2);
    expect(errors).toEqual([]);
  });
});

test('the React recipes render on a server, and leave no clock running', async () => {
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
       import { SCHEMA, pay } from './orders.js';
       const db = new PGlite();
       await db.exec(SCHEMA);
       let id = 0;

       async function play(workers, { state = 'cart', age = '0 s', charge = async () => 'R-1' }) {
         const insert = 'INSERT INTO orders (id, state, changed) VALUES ($1, $2, now() - $3::interval)';
         await db.query(insert, [++id, state, age]);
         const calls = { checks: 0, charges: 0 };
         const shop = {
           db,
           inStock: async () => ++calls.checks > 0,
           charge: () => (calls.charges++, charge()),
         };
         const work = () => pay(shop, id).catch((error) => error.message);
         const answers = await Promise.all(Array.from({ length: workers }, work));
         const { rows } = await db.query('SELECT state, data FROM orders WHERE id = $1', [id]);
         return { answers, ...calls, row: rows[0] };
       }

       console.log(JSON.stringify({
         race: await play(2, {}),
         midway: await play(1, { state: 'paying' }),
         overdue: await play(1, { age: '2 hours' }),
         offline: await play(1, { charge: () => Promise.reject(new Error('Offline')) }),
       }));
       await db.close();`,
    )) as typeof results;
  });

  test('are charged once by two workers that have both loaded and checked the row', () => {
    expect(results.race).toEqual({
      answers: ['paid', 'stale'],
      checks: 2,
      charges: 1,
      row: { state: 'paid', data: 'R-1' },
    });
  });

  test('are not charged again when loaded in the middle of a charge', () => {
    expect(results.midway).toMatchObject({ answers: ['paying'], charges: 0 });
  });

  test('expire on loading if their timer is overdue', () => {
    expect(results.overdue).toMatchObject({ charges: 0, row: { state: 'expired' } });
  });

  test("stay claimed if the charge throws, and the worker's call rejects", () => {
    expect(results.offline).toMatchObject({ answers: ['Offline'], row: { state: 'paying' } });
  });
});
