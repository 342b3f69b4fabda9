// `onEach`, `during`, `{ except }` and the row `'*'`, where states are open or generic.
import {
  createFSM,
  defineFSM,
  during,
  type FSM,
  type Having,
  type HooksOf,
  type StateId,
  type Types,
  type VisitOf,
} from 'enum-fsm';
import { onTransition, precondition } from 'enum-fsm/async';
import { rules } from 'enum-fsm/rules';
import { save } from 'enum-fsm/save';
import { onPause } from 'enum-fsm/stack';

export function addDeath<S extends string>(
  fsm: Having<'dead', S, { context: { hp: number } }>,
  back: NoInfer<S>,
) {
  fsm.on({ except: ['dead'] }, ({ context, go }) => context.hp <= 0 && go('dead'));
  fsm.on({ except: [back] }, ({ state }) => fsm.disable(state));
  // @ts-expect-error -- the helper has not asked for this state
  fsm.on({ except: ['idle'] }, () => {});
  during(fsm, 'dead', ({ go }) => ({ update: () => go(back) }));
  during(fsm, { except: ['dead'] }, ({ context }) => ({
    update: ({ go }) => context.hp || go('dead'),
  }));
  rules(fsm)
    .off(back)
    .off({ except: ['dead'] }, 'hit');
}

export function logStays<S extends StateId, T extends Types>(fsm: FSM<S, T>, one: S, log: S[]) {
  during(
    fsm,
    one,
    ({ state }) =>
      () =>
        log.push(state),
  );
  during(
    fsm,
    '*',
    ({ state }) =>
      () =>
        log.push(state),
  );
  during(
    fsm,
    { except: [one] },
    ({ state }) =>
      () =>
        log.push(state),
  );
  onPause(fsm, { except: [one] }, ({ state }) => log.push(state));
  return save(fsm);
}

export function loader<Value>(value: Value) {
  const fsm = defineFSM<'idle' | 'ready' | 'failed', { data: { ready: Value } }>().allow({
    '*': ['failed'],
    idle: ['ready'],
    ready: ['idle'],
    failed: [],
  });
  const ready: HooksOf<typeof fsm, 'ready'> = { enter: ({ data }) => data satisfies Value };
  const load = ({ go }: VisitOf<typeof fsm, 'idle'>) => go('ready', value);
  during(
    fsm,
    'ready',
    ({ data }) =>
      () =>
        data satisfies Value,
  );
  return fsm.onEach({ idle: { enter: load }, ready, failed: {} }).on('*', ({ go }) => go('failed'));
}

// Any string is a state here, so any rows will do.
const open = createFSM<string>().onEach({ idle: { update: ({ go }) => go('run') } });
open.on({ except: ['idle'] }, ({ state }) => state.length);
during(open, 'idle', ({ go }) => void go('run'));
// @ts-expect-error -- `'*'` is still several states
during(open, '*', ({ go }) => void go('run'));
open.allow({ '*': ['dead'], idle: ['run'], run: [], dead: [] }).on('idle', ({ go }) => go('dead'));

// Under `declaration`, a user must be able to name each one.
export const functions = { during, onPause, onTransition, precondition, save };
export const printed = createFSM<'idle' | 'run'>().toJSON();
