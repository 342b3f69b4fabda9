import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './run.js';

/** The fenced code blocks of one of the repository's pages, in order. */
export function codeBlocks(page: string) {
  const text = readFileSync(join(ROOT, page), 'utf8');
  return [...text.matchAll(/^```(\w*)\r?\n(.*?)^```/gms)].map(([, language = '', code = '']) => ({
    language,
    code,
  }));
}

/** What a program says that it prints, in a comment after each `console.log`. */
export const promisedBy = (code: string) =>
  code
    .split(/\r?\n/)
    .filter((line) => line.includes('console.log('))
    .map((line) => / \/\/ (.*)$/.exec(line)?.[1]);

/** The block of docs/hosts.md that has this word. */
export const settingWith = (word: string) =>
  codeBlocks('docs/hosts.md').find(({ code }) => code.includes(word))?.code ?? '';
