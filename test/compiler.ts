import { fileURLToPath } from 'node:url';
import ts from 'typescript';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Compiles modules, given by name and text, against the built package, as a user's project would. */
export function compile(modules) {
  const files = new Map(
    Object.entries(modules).map(([name, text]) => [ts.normalizePath(`${ROOT}${name}.ts`), text]),
  );
  const options = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    types: [],
  };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (path) => files.get(path) ?? readFile(path);
  return ts.createProgram([...files.keys()], options, host);
}

export function errorsOf(program) {
  return ts.getPreEmitDiagnostics(program).map(({ file, start, messageText }) => ({
    file: file.fileName.slice(ROOT.length),
    line: file.text.split('\n')[file.getLineAndCharacterOfPosition(start).line].trim(),
    message: ts.flattenDiagnosticMessageText(messageText, '\n'),
  }));
}
