import { createFSM, type Machine } from 'enum-fsm';

type State = 'idle' | 'run' | 'dash';

/** A whole controller on the core alone. */
export function createController(
  input: { x: number; dash: boolean },
  body: { x: number },
): Machine<State> {
  return createFSM<State>({ initial: 'idle' })
    .on('idle', {
      update({ go }) {
        if (input.x !== 0) go('run');
      },
    })
    .on('run', {
      update({ dt, go }) {
        body.x += input.x * 200 * dt;
        if (input.dash) go('dash');
        else if (input.x === 0) go('idle');
      },
    })
    .on('dash', {
      update({ dt, time, go }) {
        body.x += input.x * 600 * dt;
        if (time >= 0.2) go('idle');
      },
    });
}
