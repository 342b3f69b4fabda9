import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENTRY_POINTS } from '../../../scripts/formats/entry-points.js';
import { COMPAT } from './run.js';

export { ENTRY_POINTS, manifest } from '../../../scripts/formats/entry-points.js';

/** The source of a program in consumer/. */
export const consumer = (name: string) => readFileSync(join(COMPAT, 'consumer', name), 'utf8');

/** The entry points that a program does not import, so that a new one cannot go untested. */
export const missedBy = (source: string) =>
  ENTRY_POINTS.filter(({ specifier }) => !source.includes(`from '${specifier}'`));
