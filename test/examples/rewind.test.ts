import { activePaths } from 'enum-fsm/nest';
import { send } from 'enum-fsm/rules';
import { describe, expect, it } from 'vitest';
import { createPlayer } from '../../examples/player/player.js';
import { capture, record, rewind, stepUntil } from './recording.js';

describe('the player, rewound', () => {
  it.each([
    { moment: 'before the blow', steps: 4, strikes: 0 },
    { moment: 'after the blow', steps: 14, strikes: 1 },
  ])('goes on alike from its attack, $moment', ({ steps, strikes }) => {
    const player = createPlayer();
    send(player.machine, 'use');
    record(player, steps);
    const frame = capture(player);
    const expected = record(player, 60);

    rewind(player, frame);

    expect(activePaths(player.machine)[0]).toEqual(['alive', 'attack']);
    expect(player.world.strikes).toBe(strikes);
    expect(record(player, 60)).toEqual(expected);
    expect(player.world.strikes).toBe(1);
  });

  it('goes on alike from the middle of its fade', () => {
    const player = createPlayer();
    send(player.machine, 'hit', { damage: 3, direction: 1 });
    stepUntil(player, () => player.world.opacity < 0.6);
    const frame = capture(player);
    const expected = record(player, 60);

    rewind(player, frame);

    expect(player.machine.state).toBe('dead');
    expect(record(player, 60)).toEqual(expected);
    expect(player.world).toMatchObject({ hp: 3, opacity: 1 });
  });
});
