// Shortens the private properties in dist/. A user's minifier cannot know that they are private.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import { ROOT } from './formats/entry-points.js';
import { PRIVATE_NAMES } from './private-names.js';

const DIST = join(ROOT, 'dist');

const modules = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .sort()
  .map((file) => join(DIST, file.replace(/\.ts$/, '.js')));

const shared = {
  outdir: DIST,
  format: 'esm',
  mangleProps: new RegExp(`^(${PRIVATE_NAMES.join('|')})$`),
  mangleQuoted: true,
} as const;

type Names = BuildOptions['mangleCache'];

/** Adds names for what these modules use. As a bundle, they avoid each other's public properties. */
async function pickNames(entryPoints: string[], mangleCache: Names): Promise<Names> {
  const trial = { bundle: true, splitting: true, minify: true, write: false };
  return (await build({ ...shared, ...trial, entryPoints, mangleCache })).mangleCache;
}

// The core is in every bundle, so it gets the shortest ones.
const coreNames = await pickNames([join(DIST, 'seam/index.js')], {});
const mangleCache = await pickNames(modules, coreNames);
await build({ ...shared, entryPoints: modules, mangleCache, allowOverwrite: true });
