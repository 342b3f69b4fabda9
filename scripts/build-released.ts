// Builds 0.3.0 as it was shipped, for the benchmark to measure beside the present code.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';

const COMMIT = 'c84c563';
const FOLDER = '.generated/0.3.0';

function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { stdio: 'inherit' });
}

if (!existsSync(join(FOLDER, 'dist'))) {
  const archive = join(FOLDER, 'source.tar');
  mkdirSync(FOLDER, { recursive: true });
  run('git', 'archive', '--output', archive, COMMIT, 'src', 'package.json', 'tsconfig*.json');
  run('tar', '-xf', archive, '-C', FOLDER);
  run('npm', 'run', 'build', '--prefix', FOLDER);
}
