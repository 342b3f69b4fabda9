// The edge test's obstacles in words, so that a trace, an explanation and an attempt say the same.
import { quote, type Machine, type Node, type Obstacle } from '../seam/index.js';
import { coolingLeft } from '../timing/internal.js';

/** A duration without the noise of floating point. */
export function formatTime(time: number): string {
  return String(Number(time.toPrecision(4)));
}

/** Begins an obstacle that is a text. No code begins so. */
const OWN_WORDS = 'said:';

/** An obstacle that is in words already. They may be a user's, and must not be read as a code. */
export function inOwnWords(words: string): Obstacle {
  return `${OWN_WORDS}${words}`;
}

/** Why a machine cannot go from one state to another. `to` is left out if it is not one state. */
export function obstacleInWords(
  obstacle: Obstacle,
  machine: Machine,
  from: Node | undefined,
  to: Node | undefined,
): string {
  const target = to ? quote(to.name) : 'its target';
  const left = to && coolingLeft(machine, to);
  switch (obstacle) {
    case 'stopped':
      return machine.root === machine ? 'the machine has stopped' : 'the machine is not active';
    case 'over':
      return 'the visit has ended, or is already leaving';
    case 'current':
      return `it is already in ${target}`;
    case 'disabled':
      return `${target} is disabled`;
    case 'no-edge':
      return `there is no edge from ${quote(from?.name)} to ${target}`;
    case 'cooling':
      return `${target} is cooling down${left ? `, with ${formatTime(left)} left` : ''}`;
    case 'paused':
      return 'the machine is inside a paused state';
    case 'stacked':
      return `${target} is on the stack already`;
    case 'nothing-below':
      return 'there is nothing below on the stack';
    case 'checked':
      return `the way to ${target} has a precondition, so only attempt() can take it`;
    case 'nowhere':
      return 'none of its targets is open';
    case 'guard':
      return 'its guard does not hold';
    default:
      return (obstacle satisfies `${typeof OWN_WORDS}${string}`).slice(OWN_WORDS.length);
  }
}
