import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Longer than any fence in the files themselves. */
const FENCE = '`'.repeat(8);

/** A page that shows every file of a folder in full, after a list that leads to each. */
export function folderAsMarkdown(title: string, url: URL): string {
  const folder = fileURLToPath(url);
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll(sep, '/'))
    .sort();
  const contents = files.map((name) => `[${name}](#${name})`).join(' · ');
  const sections = files.map((name) => {
    const text = readFileSync(join(folder, name), 'utf8').trimEnd();
    return `<h2 id="${name}">${name}</h2>\n\n${FENCE}\n${text}\n${FENCE}`;
  });
  return [`# ${title}`, contents, ...sections].join('\n\n');
}
