import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { cwd: ROOT, stdio: 'inherit' });
}

/** Unpacks the library as it was at a commit into a folder, and compiles it there. */
export function buildCommit(commit: string, folder: string): void {
  const archive = join(folder, 'source.tar');
  mkdirSync(folder, { recursive: true });
  run('git', 'archive', '--output', archive, commit);
  run('tar', '-xf', archive, '-C', folder, '--wildcards', 'src', 'package.json', 'tsconfig*.json');
  run('npx', 'tsc', '-p', join(folder, 'tsconfig.build.json'));
}
