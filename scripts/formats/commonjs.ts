// For tools such as Jest, whose `require` cannot load a module. Node and bundlers never take it.
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { ENTRY_POINTS, ROOT, type EntryPoint } from './entry-points.js';

const ESM = join(ROOT, 'dist');
const COMMONJS = join(ESM, 'cjs');

const compilerOptions: ts.CompilerOptions = {
  module: ts.ModuleKind.CommonJS,
  target: ts.ScriptTarget.ES2022,
  removeComments: true,
};

function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/**
 * Borrows the module's declarations. Copies would be other types to the compiler, so that what a
 * `.cts` file makes would not fit the functions that an `.mts` file imports.
 */
async function declarationsOf({ esm, commonjs }: EntryPoint): Promise<string> {
  const values = (await import(pathToFileURL(join(ROOT, esm)).href)) as Record<string, unknown>;
  const path = posix.relative(posix.dirname(commonjs), esm);
  const source = `from '${path}' with { 'resolution-mode': 'import' };`;
  const lines = [`import type * as esm ${source}`, `export type * ${source}`];
  for (const [name, value] of Object.entries(values)) {
    lines.push(`export declare const ${name}: typeof esm.${name};`);
    const isClass = String(value).startsWith('class ');
    if (isClass) lines.push(`export type ${name} = esm.${name};`);
  }
  return `${lines.join('\n')}\n`;
}

/** Converts the build file by file, so that the subpaths share one core here too. */
export async function buildCommonJS(): Promise<void> {
  rmSync(COMMONJS, { recursive: true, force: true });
  const files = readdirSync(ESM, { recursive: true, encoding: 'utf8' });
  for (const file of files.filter((name) => name.endsWith('.js') && !name.endsWith('.min.js'))) {
    const source = readFileSync(join(ESM, file), 'utf8');
    write(join(COMMONJS, file), ts.transpileModule(source, { compilerOptions }).outputText);
  }
  write(join(COMMONJS, 'package.json'), '{ "type": "commonjs", "sideEffects": false }\n');
  for (const entry of ENTRY_POINTS)
    write(join(ROOT, entry.commonjs.replace(/\.js$/, '.d.ts')), await declarationsOf(entry));
}
