import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

interface Manifest {
  name: string;
  version: string;
  license: string;
  unpkg: string;
  exports: Record<string, string | { default: string; require: string }>;
}

export const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')) as Manifest;

/** What a user can import code from, with its files relative to the package. */
export interface EntryPoint {
  specifier: string;
  source: string;
  esm: string;
  commonjs: string;
}

export const ENTRY_POINTS: readonly EntryPoint[] = Object.entries(manifest.exports).flatMap(
  ([subpath, target]) => {
    const specifier = manifest.name + subpath.slice(1);
    if (typeof target !== 'string')
      return [
        {
          specifier,
          source: posix.join('src', subpath, 'index.ts'),
          esm: target.default,
          commonjs: target.require,
        },
      ];
    if (target.endsWith('.json')) return [];
    throw new Error(`The export "${subpath}" is a single file. Give it the conditions of ".".`);
  },
);
