// Each release ran the programs on random calls and saved them. It then restored each snapshot into
// a fresh program, whose next calls and log were recorded beside it. Never edit these files.
import { readFileSync } from 'node:fs';
import { restore } from 'enum-fsm/save';
import { describe, expect, it } from 'vitest';
import { Program } from './release-programs.js';

function savesOf(release) {
  const file = new URL(`../fixtures/snapshots/releases/${release}.json`, import.meta.url);
  return Object.entries(JSON.parse(readFileSync(file, 'utf8')));
}

describe.each(['0.1.0', '0.2.0', '0.3.0', '0.4.0'])('a snapshot that %s wrote', (release) => {
  it.each(savesOf(release))('goes on as it did there: %s', async (_, saved) => {
    const program = new Program(saved.program);

    restore(program.machine, saved.snapshot);

    expect(await program.report()).toBe(saved.restored);
    for (const [call, log] of saved.run)
      expect(await program.call(call), JSON.stringify(call)).toBe(log);
  });
});
