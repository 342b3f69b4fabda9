import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMPAT, ROOT } from './run.js';

const manifest: { exports: Record<string, string> } = JSON.parse(
  readFileSync(join(ROOT, 'package.json'), 'utf8'),
);

/** Each specifier that a user can import code from, with its file in the package. */
export const ENTRY_POINTS = Object.entries(manifest.exports)
  .filter(([, file]) => file.endsWith('.js'))
  .map(([subpath, file]) => ({ specifier: `enum-fsm${subpath.slice(1)}`, file }));

/** The source of a program in consumer/. */
export const consumer = (name: string) => readFileSync(join(COMPAT, 'consumer', name), 'utf8');

/** The entry points that a program does not import, so that a new one cannot go untested. */
export const missedBy = (source: string) =>
  ENTRY_POINTS.filter(({ specifier }) => !source.includes(`from '${specifier}'`));
