// For tools such as Jest, whose `require` cannot load a module. Node and bundlers never take it.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { writeDeclarations } from './commonjs-declarations.js';
import { ENTRY_POINTS, ROOT } from './entry-points.js';

const COMMONJS = join(ROOT, 'dist/cjs');

/** How this copy differs from the modules. */
const OVERRIDES: ts.CompilerOptions = {
  module: ts.ModuleKind.CommonJS,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  outDir: COMMONJS,
  removeComments: true,
  declaration: false,
  declarationMap: false,
};

function loadSource(): ts.Program {
  const file = join(ROOT, 'tsconfig.build.json');
  const config = ts.readJsonConfigFile(file, (path) => ts.sys.readFile(path));
  const parsed = ts.parseJsonSourceFileConfigFileContent(config, ts.sys, ROOT, OVERRIDES, file);
  return ts.createProgram(parsed.fileNames, parsed.options);
}

/** Compiles the source file by file, so that the subpaths share one core here too. */
export function buildCommonJS(): void {
  rmSync(COMMONJS, { recursive: true, force: true });
  const program = loadSource();
  if (program.emit().emitSkipped) throw new Error('TypeScript did not write the CommonJS copy.');
  writeFileSync(join(COMMONJS, 'package.json'), '{ "type": "commonjs", "sideEffects": false }\n');
  for (const entry of ENTRY_POINTS) writeDeclarations(program, entry);
}
