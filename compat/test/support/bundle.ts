import { build, type Plugin } from 'esbuild';
import { readFile } from 'node:fs/promises';
import { compile } from 'svelte/compiler';
import { compileScript, parse } from 'vue/compiler-sfc';

const svelte: Plugin = {
  name: 'svelte',
  setup(bundler) {
    bundler.onLoad({ filter: /\.svelte$/ }, async ({ path }) => ({
      contents: compile(await readFile(path, 'utf8'), { filename: path }).js.code,
    }));
  },
};

const vue: Plugin = {
  name: 'vue',
  setup(bundler) {
    bundler.onLoad({ filter: /\.vue$/ }, async ({ path }) => {
      const { descriptor } = parse(await readFile(path, 'utf8'), { filename: path });
      const { content } = compileScript(descriptor, { id: path, inlineTemplate: true });
      return { contents: content, loader: 'ts' };
    });
  },
};

/** Bundles a script with what it imports from a project, and gives the tag that loads it. */
export async function bundle(project: string, script: string) {
  await build({
    absWorkingDir: project,
    stdin: { contents: script, loader: 'tsx', resolveDir: project },
    outfile: 'bundle.js',
    bundle: true,
    format: 'esm',
    jsx: 'automatic',
    plugins: [svelte, vue],
  });
  return '<script type="module" src="bundle.js"></script>';
}
