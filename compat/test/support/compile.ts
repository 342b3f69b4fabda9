import { writeFiles } from './project.js';
import { installed, run } from './run.js';

export const RESOLUTIONS = {
  bundler: { module: 'esnext', moduleResolution: 'bundler' },
  nodenext: { module: 'nodenext', moduleResolution: 'nodenext' },
};

/** Writes the tsconfig.json of a strict user. */
export function configure(project: string, files: string[], options: object = {}) {
  const compilerOptions = {
    target: 'es2022',
    lib: ['es2022', 'dom'],
    types: [],
    strict: true,
    isolatedModules: true,
    skipLibCheck: false,
    skipDefaultLibCheck: true,
    ...RESOLUTIONS.nodenext,
    ...options,
  };
  return writeFiles(project, { 'tsconfig.json': JSON.stringify({ compilerOptions, files }) });
}

/** Runs a TypeScript package's compiler by path, since all three claim the command `tsc`. */
export function tsc(project: string, typescript = 'typescript') {
  return run(project, process.execPath, installed(`${typescript}/bin/tsc`));
}
