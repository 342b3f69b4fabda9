import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { ROOT } from '../compiler.js';
import { CELL_FILES, SOURCES, STRICTEST, withSourceLines } from './matrix.js';
import { SHAPES } from './shapes.js';

/** A project with the build in its node_modules: only there are private types out of reach. */
function projectOf(sources) {
  const project = mkdtempSync(join(tmpdir(), 'enum-fsm-types-'));
  onTestFinished(() => rmSync(project, { recursive: true }));
  for (const name of ['package.json', 'dist'])
    cpSync(join(ROOT, name), join(project, 'node_modules/enum-fsm', name), { recursive: true });
  const compilerOptions = {
    strict: true,
    target: 'es2022',
    module: 'nodenext',
    types: [],
    skipDefaultLibCheck: true,
    emitDeclarationOnly: true,
    outDir: 'out',
    ...STRICTEST,
  };
  const files = {
    ...sources,
    'package.json': JSON.stringify({ type: 'module' }),
    'tsconfig.json': JSON.stringify({ compilerOptions, files: Object.keys(sources) }),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  return project;
}

it('accepts the right call of every cell, and rejects its twin', () => {
  const cwd = projectOf(SOURCES);

  const tsc = spawnSync(process.execPath, [`${ROOT}node_modules/typescript/bin/tsc`], { cwd });

  expect(withSourceLines(String(tsc.stdout))).toBe('');
  expect(tsc.status).toBe(0);
}, 300_000);

it.each(CELL_FILES)('has cells from $name', ({ cells }) => {
  const applicable = SHAPES.flatMap(cells).filter(Boolean);

  expect(applicable).not.toEqual([]);
});
