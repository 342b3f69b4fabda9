import type { Keeper } from '../keeper.js';
import { buffer } from './buffer.js';
import { cooldown } from './cooldown.js';
import { engine } from './engine.js';
import { nest } from './nest.js';
import { reload } from './reload.js';
import { rules } from './rules.js';
import { sequence } from './sequence.js';
import { stack } from './stack.js';
import { strategy } from './strategy.js';

/** `reload` goes first, as it has to see which states are new before another adds them. */
export const KEEPERS: readonly Keeper[] = [
  reload,
  engine,
  stack,
  buffer,
  rules,
  sequence,
  nest,
  cooldown,
  strategy,
];

/** Their parts for machines and for visits. Every save goes through these, so they are listed once. */
export const OF_MACHINES = KEEPERS.flatMap(({ machine }) => machine ?? []);
export const OF_VISITS = KEEPERS.flatMap(({ visit }) => visit ?? []);
