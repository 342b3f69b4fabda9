// Builds 0.3.0 as it was shipped, for the benchmark to measure beside the present code.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run, unpackCommit } from './build-commit.js';

const folder = join(ROOT, '.generated/0.3.0');
if (!existsSync(join(folder, 'dist'))) {
  unpackCommit('c84c563', folder);
  run('npm', 'run', 'build', '--prefix', folder);
}
