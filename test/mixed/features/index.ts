import { asyncHooks } from './async-hooks.js';
import { attempts } from './attempts.js';
import { binding } from './binding.js';
import { buffers } from './buffers.js';
import { charts } from './charts.js';
import { clearing } from './clearing.js';
import { cooldowns } from './cooldowns.js';
import { core } from './core.js';
import { delegates } from './delegates.js';
import { edges } from './edges.js';
import { errors } from './errors.js';
import { jumps } from './jumps.js';
import { listeners } from './listeners.js';
import { names } from './names.js';
import { pausedChildren } from './paused-children.js';
import { rejections } from './rejections.js';
import { reloads } from './reloads.js';
import { resets } from './resets.js';
import { rules } from './rules.js';
import { selections } from './selections.js';
import { sequences } from './sequences.js';
import { series } from './series.js';
import { sharedRows } from './shared-rows.js';
import { stacks } from './stacks.js';
import { stays } from './stays.js';
import { strategies } from './strategies.js';
import { tasks } from './tasks.js';
import { traces } from './traces.js';
import { trees } from './trees.js';
import { waits } from './waits.js';
import { weights } from './weights.js';
import { withdrawals } from './withdrawals.js';

/**
 * What programs are made of. A feature has:
 *
 * - `name`, and the `odds` that a program uses it.
 * - `reaches`: patterns that some log must match, to show that the feature is exercised.
 * - `settings?(world, part)`: options for a machine.
 * - `describe?(world, part, dice, defineChild)`. Only its callbacks may roll `world.dice`.
 * - `moves?`: calls for the driver and the hooks, each `(world, { part, visit, at, state })`.
 * - `meddle?(world)`, which runs in every hook.
 * - `drive?(world)`, which returns `true` if it has taken the driver's turn.
 * - `letGo?(world)`, which ends what would not outlive a move into fresh definitions.
 * - `reword?(world, line)`, which returns a line as the log is to have it.
 * - `view?(world, part)`: what to log after each of the driver's calls.
 */
export const FEATURES = [
  strategies,
  cooldowns,
  core,
  edges,
  errors,
  rules,
  buffers,
  stacks,
  asyncHooks,
  waits,
  attempts,
  binding,
  charts,
  trees,
  jumps,
  sequences,
  delegates,
  weights,
  resets,
  series,
  listeners,
  rejections,
  pausedChildren,
  reloads,
  stays,
  clearing,
  withdrawals,
  sharedRows,
  selections,
  traces,
  names,
  tasks,
];
