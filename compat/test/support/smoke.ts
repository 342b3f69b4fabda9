import { transformSync } from 'esbuild';
import { expect } from 'vitest';
import { consumer } from './library.js';

/** The program that uses every subpath. It is not bundled: each host loads the package's own files. */
export const smoke = (format: 'esm' | 'cjs') =>
  transformSync(consumer('smoke.ts'), { loader: 'ts', format }).code;

/** What it prints. */
export const EXPECTED = {
  hooks: ['abort', 'exit to run', 'enter from idle'],
  asyncExit: ['idle', 'run', 'run'],
  errors: ['FSMError: unknown-state', 'AggregateError: 2'],
  rules: { taken: true, ticks: 30 },
  abortedWait: { reason: 'AbortError', errors: [] },
  realtime: 'run',
  nest: [['run', 'slow']],
  stack: [['idle', 'run'], ['idle']],
  strategy: 'run',
  sequence: ['idle', 'run'],
  delegate: ['run in red'],
  attempt: { ok: true, state: 'run' },
  wait: 'run',
  store: ['idle', 'run'],
  bind: 1,
  tables: ['Éveillé', 'Éveillé', 'Éveillé'],
  textCharts: ['idle', 'Repos'],
  badCharts: ['ChartError: 1', 'ChartError: 1'],
  save: ['run', 0.25],
  inspect: {
    why: expect.stringContaining('when moving'),
    diagram: expect.stringContaining('[*] -->'),
    visited: ['idle', 'run'],
  },
};
