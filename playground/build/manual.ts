// Puts the manual beside the playground, so that its links lead somewhere on any host.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { extname, posix } from 'node:path';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import type { Plugin } from 'vite';
import { drawDiagram } from './diagrams.ts';
import { folderAsMarkdown } from './folders.ts';

const ROOT = new URL('../../', import.meta.url);
const STYLE = `
  :root { color-scheme: light dark; }
  body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif; }
  pre { padding: 0.75rem; overflow: auto; background: #8882; }
  table { display: block; overflow: auto; border-collapse: collapse; }
  td, th { padding: 0.25rem 0.5rem; border: 1px solid #8886; text-align: left; }
  img, svg { max-width: 100%; height: auto; }`;
const TYPES: Partial<Record<string, string>> = { '.html': 'text/html', '.png': 'image/png' };

function isFolder(source: string): boolean {
  return statSync(new URL(source, ROOT)).isDirectory();
}

/** Where a file of the repository goes. Source is plain text, so that a browser shows it. */
function outputOf(source: string): string {
  const name = source.replace(/^docs\//, '').replaceAll('/', '-');
  if (source === 'README.md') return 'index.html';
  if (isFolder(source)) return `${name}.html`;
  if (name.endsWith('.md')) return name.replace(/md$/, 'html');
  return name.endsWith('.png') ? name : `${name}.txt`;
}

/** The README and all that its links lead to, by their names in the build. */
function pages(): Map<string, string | Buffer> {
  const sources = new Set(['README.md']);
  const output = new Map<string, string | Buffer>();
  for (const source of sources) {
    const url = new URL(source, ROOT);
    const content = isFolder(source) ? folderAsMarkdown(source, url) : readFileSync(url);
    const page = outputOf(source).endsWith('.html')
      ? render(source, String(content), sources)
      : content;
    output.set(`docs/${outputOf(source)}`, page);
  }
  return output;
}

function render(source: string, markdown: string, linked: Set<string>): string {
  const marked = new Marked(gfmHeadingId(), {
    renderer: { code: ({ lang, text }) => lang === 'mermaid' && drawDiagram(text) },
    walkTokens(token) {
      if (token.type !== 'link' && token.type !== 'image') return;
      const [path = '', anchor] = String(token.href).split('#');
      const target = posix.join(posix.dirname(source), path);
      if (!path || !existsSync(new URL(target, ROOT))) return;
      linked.add(target);
      token.href = outputOf(target) + (anchor ? `#${anchor}` : '');
    },
  });
  return `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<title>enum-fsm: ${posix.basename(source, '.md')}</title><style>${STYLE}</style>
<nav><a href="../">Playground</a> · <a href="playground.html">How to use it</a> · <a href="index.html">Docs</a></nav>
${marked.parse(markdown, { async: false })}`;
}

export function manual(): Plugin {
  return {
    name: 'manual',
    generateBundle() {
      for (const [fileName, source] of pages()) this.emitFile({ type: 'asset', fileName, source });
    },
    configureServer({ middlewares }) {
      middlewares.use('/docs', ({ url = '' }, response, next) => {
        const page = pages().get(`docs${url}`);
        if (page) response.setHeader('Content-Type', TYPES[extname(url)] ?? 'text/plain').end(page);
        else next();
      });
    },
  };
}
