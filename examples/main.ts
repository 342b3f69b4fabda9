// `npm start -- <example>` plays an example without drawing it, and prints its timeline.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { ChartError, parseChart, parseTable, type Chart } from 'enum-fsm/chart';
import { createBoss } from './boss/fight.js';
import { playCheckout } from './checkout/customers.js';
import { playConnection } from './connection/session.js';
import { createDrone } from './drone/drone.js';
import { createGuards } from './guards/guards.js';
import { createPlayer } from './player/player.js';
import * as playerScript from './player/script.js';
import { createScenes } from './scenes/scenes.js';
import * as scenesScript from './scenes/script.js';
import { play, print } from './shared/timeline.js';
import { createStudent } from './student/student.js';
import { createTanks } from './tanks/tanks.js';

const SEED = 1;

function read(file: string, location: string | URL = new URL(file, import.meta.url)): Chart {
  const parse = file.toLowerCase().endsWith('.json') ? parseChart : parseTable;
  return parse(readFileSync(location), { file });
}

const examples: Record<string, (file?: string) => Promise<void>> = {
  async player() {
    const player = createPlayer();
    print(await play(player, playerScript.SECONDS, playerScript.scriptFor(player)), 'input');
  },
  async boss() {
    // With these dice, the first fight has a stagger from one phase into the next.
    print(await play(createBoss(2), 39), 'who');
  },
  async scenes() {
    const scenes = createScenes();
    print(await play(scenes, scenesScript.SECONDS, scenesScript.scriptFor(scenes)), 'input');
  },
  async checkout() {
    console.log(await playCheckout());
  },
  async connection() {
    await playConnection(console.log);
  },
  async student() {
    print(await play(createStudent(SEED), 240), '');
  },
  async drone() {
    print(await play(createDrone(SEED), 40), '');
  },
  async guards(file) {
    // npm runs scripts in the package's folder, and says in INIT_CWD where the user is.
    const table =
      file === undefined
        ? read('guards/guard.txt')
        : read(file, resolve(process.env.INIT_CWD ?? '.', file));
    print(await play(createGuards(SEED, table), 45), 'guard');
  },
  async tanks() {
    const charts = { chaser: read('tanks/chaser.json'), scanner: read('tanks/scanner.json') };
    print(await play(createTanks(SEED, charts), 45), 'tank');
  },
};

const [name = 'player', file] = process.argv.slice(2);
try {
  if (Object.hasOwn(examples, name)) {
    await examples[name]?.(file);
  } else {
    console.error(
      `There is no example "${name}". Choose from: ${Object.keys(examples).join(', ')}.`,
    );
    process.exitCode = 1;
  }
} catch (error) {
  const isTheFilesFault =
    error instanceof ChartError || (error instanceof Error && 'syscall' in error);
  if (!isTheFilesFault) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
