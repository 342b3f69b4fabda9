// The CommonJS copy borrows the modules' declarations. Copies would be other types to the compiler,
// so that what a `.cts` file makes would not fit the functions that an `.mts` file imports.
import { writeFileSync } from 'node:fs';
import { basename, dirname, join, posix, relative, sep } from 'node:path';
import { GenMapping, addMapping, toEncodedMap } from '@jridgewell/gen-mapping';
import ts from 'typescript';
import { ROOT, type EntryPoint } from './entry-points.js';

/** A function or class that an entry point exports. */
interface Value {
  readonly name: string;
  readonly isClass: boolean;
  /** Its name where the source declares it. */
  readonly origin: ts.Node;
}

function valuesOf(program: ts.Program, { source }: EntryPoint): Value[] {
  const checker = program.getTypeChecker();
  const file = program.getSourceFile(join(ROOT, source));
  const module = file && checker.getSymbolAtLocation(file);
  if (!module) throw new Error(`There is no module at ${source}.`);
  // As a type, a module has a property for each of its values, and none for an `export type`.
  return checker.getPropertiesOfType(checker.getTypeOfSymbol(module)).map((exported) => {
    const isAlias = exported.flags & ts.SymbolFlags.Alias;
    const { valueDeclaration } = isAlias ? checker.getAliasedSymbol(exported) : exported;
    const origin = ts.getNameOfDeclaration(valueDeclaration);
    if (!origin) throw new Error(`${source} exports ${exported.name}, which has no declaration.`);
    return { name: exported.name, isClass: ts.isClassDeclaration(origin.parent), origin };
  });
}

/** Writes an entry point's declarations, with a map that leads each name to the source. */
export function writeDeclarations(program: ts.Program, entry: EntryPoint): void {
  const file = join(ROOT, entry.commonjs.replace(/\.js$/, '.d.ts'));
  const map = new GenMapping({ file: basename(file) });
  const esm = posix.relative(posix.dirname(entry.commonjs), entry.esm);
  const from = `from '${esm}' with { 'resolution-mode': 'import' };`;
  const lines = [`import type * as esm ${from}`, `export type * ${from}`];

  function declare(keywords: string, { name, origin }: Value, rest: string): void {
    lines.push(`${keywords} ${name}${rest};`);
    const source = origin.getSourceFile();
    const { line, character } = source.getLineAndCharacterOfPosition(origin.getStart());
    for (const offset of [0, name.length]) {
      addMapping(map, {
        source: relative(dirname(file), source.fileName).replaceAll(sep, '/'),
        original: { line: line + 1, column: character + offset },
        generated: { line: lines.length, column: keywords.length + 1 + offset },
      });
    }
  }

  for (const value of valuesOf(program, entry)) {
    declare('export declare const', value, `: typeof esm.${value.name}`);
    if (value.isClass) declare('export type', value, ` = esm.${value.name}`);
  }
  lines.push(`//# sourceMappingURL=${basename(file)}.map`);
  writeFileSync(file, `${lines.join('\n')}\n`);
  writeFileSync(`${file}.map`, JSON.stringify(toEncodedMap(map)));
}
