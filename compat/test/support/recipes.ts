import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { RESOLUTIONS } from './compile.js';
import { codeBlocks } from './markdown.js';
import { createProject, linkPackages, writeFiles } from './project.js';
import { ROOT } from './run.js';

/** Each block is a file, named by the comment on its first line. */
const shown = codeBlocks('docs/recipes.md').map(({ code }) => {
  const name = /^\/\/ (\S+\.tsx?)\s/.exec(code)?.[1];
  if (!name) throw new Error(`This recipe does not begin with its file name:\n${code}`);
  return [name, code] as const;
});

const FOLDER = join(ROOT, 'compat/recipes');
const linked = readdirSync(FOLDER).map(
  (name) => [name, readFileSync(join(FOLDER, name), 'utf8')] as const,
);

/** The files that the page shows or links to, by name. */
export const recipes = Object.fromEntries([...shown, ...linked]);

// The frameworks' own declarations are not under test.
export const OPTIONS = {
  ...RESOLUTIONS.bundler,
  jsx: 'react-jsx',
  noEmit: true,
  skipLibCheck: true,
};

const PACKAGES = [
  '@electric-sql/pglite',
  '@types/react',
  'phaser',
  'react',
  'react-dom',
  'svelte',
  'vite',
  'vitest',
  'vue',
];

/** A new project with every recipe, and the packages that they import. */
export async function createRecipeProject() {
  const project = await createProject();
  await linkPackages(project, PACKAGES);
  await writeFiles(project, recipes);
  return project;
}
