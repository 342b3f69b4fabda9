import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const FILE = 'licences.txt';
/** The Eclipse Public License asks that those who get a build can get the source. */
const ELK_SOURCE = `elkjs is included unchanged, under the EPL-2.0. Its source is at
https://github.com/kieler/elkjs, and that of the layout kernel at https://github.com/eclipse/elk.`;

/** Vite lists the packages in the build. This adds what it cannot know. */
export function licences(): Plugin {
  return {
    name: 'licences',
    config: () => ({ build: { license: { fileName: FILE } } }),
    writeBundle({ dir = '' }) {
      const own = readFileSync(new URL('../../LICENSE', import.meta.url), 'utf8');
      appendFileSync(
        join(dir, FILE),
        `\n## enum-fsm (MIT)\n\n${own}\n## Source\n\n${ELK_SOURCE}\n`,
      );
    },
  };
}
