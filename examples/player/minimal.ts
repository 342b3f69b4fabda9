import { createFSM, type Machine } from 'enum-fsm';

export enum State {
  Idle,
  Run,
  Dash,
}

const DASH_FRAMES = 12;

/**
 * A whole controller on the core alone. Call `update()` once a frame, so that `time` counts frames:
 * a sum of fractions of a second may fall just short, and end the dash a frame late.
 */
export function createController(
  input: { x: number; dash: boolean },
  body: { x: number },
): Machine<State> {
  return createFSM<State>({ states: State, initial: State.Idle }).onEach({
    [State.Idle]: { update: ({ go }) => input.x !== 0 && go(State.Run) },
    [State.Run]: {
      update({ go }) {
        body.x += input.x * 3;
        if (input.dash) go(State.Dash);
        else if (input.x === 0) go(State.Idle);
      },
    },
    [State.Dash]: {
      update({ time, go }) {
        body.x += input.x * 10;
        if (time >= DASH_FRAMES) go(State.Idle);
      },
    },
  });
}
