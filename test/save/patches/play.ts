// Plays a game at random, and saves it.
import { save } from 'enum-fsm/save';
import { cooldownLeft } from 'enum-fsm/timing';
import { valueOf } from './game.js';

/** The snapshot as text, and what the oracles need to know of that moment. */
function saveGame(game) {
  const rerun = game.stays.length > 0 || game.running().some(({ to }) => to === undefined);
  const saved = {
    text: JSON.stringify(save(game.root, { rerun })),
    visits: structuredClone(game.visits),
    times: {},
    cooling: {},
  };
  for (const { plan, machine } of game.active()) {
    saved.times[plan.id] = machine.time;
    for (const { id, name } of plan.states)
      saved.cooling[id] = { name, left: cooldownLeft(machine, valueOf(plan, id)) };
  }
  return saved;
}

/** Saves between two calls, or from a listener of the root. */
export async function playAndSave(game, dice) {
  let saved;
  game.root.start();
  if (dice.chance(0.2)) game.root.onChange(() => (saved = saveGame(game)));
  for (let steps = Math.floor(dice.next() * 20); steps > 0; steps--) {
    const isOpen = dice.chance(0.5);
    game.isOpen = () => isOpen;
    const job = dice.chance(0.3) ? dice.pick(game.running()) : undefined;
    if (job) await game.finish(job, { fails: dice.chance(0.4) });
    else game.root.update(1);
  }
  return saved ?? saveGame(game);
}
