import { addPlan } from './stays.js';

/** Clears a description, and gives it new stays, which meet a state that has been entered already. */
function clear(world, { part }) {
  world.call({ verb: 'clear', part }, () => {
    for (const plan of part.plans.splice(0)) plan.isCleared = true;
    part.fsm.clear();
    world.dice.times(3, () => addPlan(world, part, world.dice));
  });
}

/** `clear()`. It takes the other features away, so only the oracle for stays asks for it. */
export const clearing = { name: 'clearing', odds: 0, reaches: [], moves: [clear] };
