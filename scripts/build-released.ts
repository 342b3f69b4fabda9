// Builds 0.1.0 as it was shipped, for the benchmark to measure beside the present code.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, buildCommit } from './build-commit.js';

const folder = join(ROOT, '.generated/0.1.0');
if (!existsSync(join(folder, 'dist'))) buildCommit('ef7fc1a', folder);
