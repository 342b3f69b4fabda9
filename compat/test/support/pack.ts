import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { ROOT, run } from './run.js';

declare module 'vitest' {
  interface ProvidedContext {
    scratch: string;
    tarball: string;
  }
}

/** Packs the library once, outside the repository, whose node_modules no test project may see. */
export default async function pack(vitest: TestProject) {
  const scratch = await mkdtemp(join(tmpdir(), 'enum-fsm-compat-'));
  await run(ROOT, 'npm', 'pack', '--pack-destination', scratch);
  const [tarball] = await readdir(scratch);
  if (!tarball) throw new Error('npm pack wrote no tarball.');

  vitest.provide('scratch', scratch);
  vitest.provide('tarball', join(scratch, tarball));
  return () => rm(scratch, { recursive: true, force: true });
}
