import type { MachineKeeper, VisitKeeper } from '../keeper.js';
import { buffer } from './buffer.js';
import { changes } from './changes.js';
import { cooldown } from './cooldown.js';
import { entering, stays, tasks } from './hooks.js';
import { retirement, stranding } from './reload.js';
import { sequences } from './sequence.js';
import { strategy } from './strategy.js';
import { timers } from './timers.js';

/** `retirement` goes first, as it has to see which states are new before another adds them. */
export const OF_MACHINES: readonly MachineKeeper[] = [
  retirement,
  stays,
  buffer,
  cooldown,
  strategy,
];
/** `tasks` goes by what `entering` has planned. */
export const OF_VISITS: readonly VisitKeeper[] = [
  stranding,
  entering,
  tasks,
  changes,
  timers,
  sequences,
];
