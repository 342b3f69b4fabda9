import { RESOLUTIONS } from './compile.js';
import { codeBlocks } from './markdown.js';
import { createProject, linkPackages, writeFiles } from './project.js';

/** Each block is a file, named by the comment on its first line. */
export const recipes = Object.fromEntries(
  codeBlocks('docs/recipes.md').map(({ code }) => {
    const name = /^(?:\/\/|<!--) (\S+\.(?:tsx?|svelte|vue))\s/.exec(code)?.[1];
    if (!name) throw new Error(`This recipe does not begin with its file name:\n${code}`);
    return [name, code];
  }),
);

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
