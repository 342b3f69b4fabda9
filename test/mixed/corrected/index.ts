import { isInRelease } from '../libraries.js';
import { CORRECTIONS as ofFirst } from './0.1.0.js';
import { CORRECTIONS as ofSecond } from './0.2.0.js';

/**
 * Situations in which a release gave a wrong result, so that the source must differ from it, by the
 * last release that did. Each is noticed through the public API while the release runs, and calls
 * `cut(line?)` with the first line of the log that may differ. It is by default the next one.
 */
const BY_LAST_RELEASE = { '0.1.0': ofFirst, '0.2.0': ofSecond };

/** Watches a run of a release. Afterwards, `first` is the earliest corrected `{ line, reason }`. */
export function watchForCorrections(release) {
  const first = { line: Infinity, reason: 'none' };
  const corrections = Object.entries(BY_LAST_RELEASE)
    .filter(([last]) => isInRelease({ since: release }, last))
    .flatMap(([, table]) => Object.entries(table));
  const watch = (world) =>
    corrections.map(([reason, makeWatcher]) =>
      makeWatcher(world, (line = world.lines.length) => {
        if (line < first.line) Object.assign(first, { line, reason });
      }),
    );
  return { first, watch };
}
