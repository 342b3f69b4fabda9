// Builds a commit into one file that exports all of its subpaths, for the tests and the benchmark
// to compare with. Usage: npm run freeze -- COMMIT
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

interface Manifest {
  version: string;
  exports: Record<string, unknown>;
}

const root = fileURLToPath(new URL('..', import.meta.url));

function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { cwd: root, stdio: 'inherit' });
}

function freeze(commit: string, folder: string): string {
  const archive = join(folder, 'release.tar');
  run('git', 'archive', '--output', archive, commit);
  run('tar', '-xf', archive, '-C', folder);
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;
  const file = join(root, 'test/fixtures/releases', `${manifest.version}.js`);
  if (existsSync(file))
    throw new Error(`${manifest.version} is frozen already. Name the commit of another release.`);

  run('npx', 'tsc', '-p', join(folder, 'tsconfig.build.json'));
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
