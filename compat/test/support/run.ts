import { execFile } from 'node:child_process';
import { join } from 'node:path';

export const COMPAT = join(import.meta.dirname, '../..');
export const ROOT = join(COMPAT, '..');

/** A path inside this folder's node_modules. */
export const installed = (path: string) => join(COMPAT, 'node_modules', path);

const env = {
  ...process.env,
  // `npm test --prefix compat` hands its prefix down, which would redirect an inner npm.
  npm_config_prefix: undefined,
  npm_config_local_prefix: undefined,
  FORCE_COLOR: undefined,
  NO_COLOR: '1',
  DENO_NO_UPDATE_CHECK: '1',
  DO_NOT_TRACK: '1',
  YARN_ENABLE_TELEMETRY: '0',
};

/** Runs a program and gives both of its outputs. If it fails, the error holds all that it printed. */
export function runForBoth(cwd: string, program: string, ...args: string[]) {
  return new Promise<{ stdout: string; stderr: string }>((resolve, reject) => {
    execFile(program, args, { cwd, env, timeout: 280_000 }, (error, stdout, stderr) => {
      if (error) reject(new Error(`${error.message}\n${stdout}`));
      else resolve({ stdout, stderr });
    });
  });
}

/** Runs a program and gives its standard output. */
export async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  return (await runForBoth(cwd, program, ...args)).stdout;
}
