// A machine that binds the states of own-file-states.ts, which take their types from it.
import { createFSM, during } from 'enum-fsm';
import { dash, hurt, steer } from './own-file-states.js';

export enum State {
  Idle,
  Dash,
  Hurt,
  Dead,
}

export const player = createFSM<State, { context: { hp: number }; data: { [State.Hurt]: number } }>(
  {
    initial: State.Idle,
    context: { hp: 3 },
  },
).allow({
  '*': [State.Dead],
  [State.Idle]: [State.Dash, State.Hurt],
  [State.Dash]: [State.Idle],
  [State.Hurt]: [State.Idle],
  [State.Dead]: [],
});

// In statements of their own, as the type of `player` cannot depend on itself.
player.on(State.Dash, dash).on({ except: [State.Dead] }, { update: steer });
player.onEach({
  [State.Idle]: { update: steer },
  [State.Dash]: dash,
  [State.Hurt]: hurt,
  [State.Dead]: {},
});
during(player, [State.Idle, State.Dash], () => ({ update: steer }));
// @ts-expect-error -- the hooks of another state
player.on(State.Idle, hurt);
