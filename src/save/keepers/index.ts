import { Order } from '../../seam/index.js';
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

/** Every extra must be here. `undefined` says that a snapshot holds nothing of it. */
export const KEEPER_OF: Record<Order, Keeper | undefined> = {
  [Order.Stack]: stack,
  [Order.Buffer]: buffer,
  [Order.Reload]: reload,
  [Order.Rules]: rules,
  [Order.Wait]: undefined,
  [Order.Sequence]: sequence,
  [Order.Parent]: nest,
  [Order.Child]: undefined,
  [Order.Cooldown]: cooldown,
  [Order.Strategy]: strategy,
  [Order.Attempt]: undefined,
  [Order.Reached]: undefined,
  [Order.Clock]: undefined,
  [Order.Watch]: undefined,
  [Order.Trace]: undefined,
  [Order.Bind]: undefined,
};

/** `reload` goes first, as it has to see which states are new before another adds them. */
export const KEEPERS: readonly Keeper[] = [
  ...new Set([reload, engine, ...Object.values(KEEPER_OF).flatMap((keeper) => keeper ?? [])]),
];
