import { build, type BuildOptions } from 'esbuild';
import { ENTRY_POINTS, ROOT, manifest } from './entry-points.js';

/** Every subpath in one minified file, for pages without a bundler: as a script and as a module. */
export async function buildSingleFiles(): Promise<void> {
  const contents = ENTRY_POINTS.map(({ esm }) => `export * from '${esm}';`).join('\n');
  const notice = `/*! ${manifest.name} ${manifest.version}, ${manifest.license} licence */`;
  const options: BuildOptions = {
    absWorkingDir: ROOT,
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    minify: true,
    sourcemap: true,
    // The package holds src/, which the maps name.
    sourcesContent: false,
    target: 'es2022',
  };
  await build({
    ...options,
    format: 'iife',
    globalName: 'EnumFSM',
    outfile: manifest.unpkg,
    // The code was written as modules, which are strict without saying so.
    banner: { js: `${notice}\n'use strict';` },
  });
  await build({
    ...options,
    format: 'esm',
    outfile: 'dist/enum-fsm.min.js',
    banner: { js: notice },
  });
}
