// Builds a commit into one file that exports all of its subpaths, for the tests to compare with.
// Usage: npm run freeze -- COMMIT
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT, buildCommit } from './build-commit.js';

interface Manifest {
  version: string;
  exports: Record<string, unknown>;
}

function freeze(commit: string, folder: string): string {
  buildCommit(commit, folder);
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;
  const file = join(ROOT, 'test/fixtures/releases', `${manifest.version}.js`);
  if (existsSync(file))
    throw new Error(`${manifest.version} is frozen already. Name the commit of another release.`);

  const contents = Object.values(manifest.exports)
    .map((target) =>
      typeof target === 'string' ? target : (target as { default: string }).default,
    )
    .filter((path) => path.endsWith('.js'))
    .map((path) => `export * from '${path}';`)
    .join('\n');
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: folder },
    banner: {
      js: `// enum-fsm ${manifest.version}, built by scripts/freeze-release.ts. Never edit.`,
    },
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    write: false,
  });
  writeFileSync(file, outputFiles.map(({ text }) => text).join(''));
  return file;
}

const commit = process.argv[2];
if (!commit) throw new Error('Name the commit to freeze: npm run freeze -- COMMIT');
const folder = mkdtempSync(join(tmpdir(), 'enum-fsm-'));
try {
  console.log(`Wrote ${freeze(commit, folder)}`);
} finally {
  rmSync(folder, { recursive: true });
}
