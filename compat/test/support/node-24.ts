import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './run.js';

/** The path of a Node 24, whichever version runs the tests. */
export async function findNode24() {
  const own = join(ROOT, '.generated/node-24/bin/node');
  const path = process.env.NODE_24 ?? (existsSync(own) ? own : process.execPath);
  const version = existsSync(path) ? (await run(ROOT, path, '--version')).trim() : 'missing';
  if (!version.startsWith('v24.')) {
    throw new Error(
      `This test needs Node 24, and ${path} is ${version}. ` +
        'Run `bash compat/install-node-24.sh`, or set NODE_24 to the path of its `node`.',
    );
  }
  return path;
}
