import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

export function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { cwd: ROOT, stdio: 'inherit' });
}

/** Unpacks the library and its build scripts, as they were at a commit, into a folder. */
export function unpackCommit(commit: string, folder: string): void {
  const archive = join(folder, 'source.tar');
  const wanted = ['src', 'scripts', 'package.json', 'tsconfig*.json'];
  mkdirSync(folder, { recursive: true });
  run('git', 'archive', '--output', archive, commit);
  run('tar', '-xf', archive, '-C', folder, '--wildcards', ...wanted);
}

/** Unpacks a commit into a folder, and compiles it there with `tsc` alone. */
export function buildCommit(commit: string, folder: string): void {
  unpackCommit(commit, folder);
  run('npx', 'tsc', '-p', join(folder, 'tsconfig.build.json'));
}
