// Slips that would otherwise be ignored.
import { createFSM, defineFSM } from 'enum-fsm';

const fsm = createFSM<'idle' | 'run'>();
const hook = (): void => {};

fsm.on('idle', hook, hook).on('idle', { enter: hook, update: hook });
// @ts-expect-error -- an object of hooks stands alone
fsm.on('idle', { enter: hook }, hook);
defineFSM<'idle'>().on('idle', undefined, undefined, hook);
// @ts-expect-error -- an object of hooks stands alone
defineFSM<'idle'>().on('idle', {}, undefined, hook);

defineFSM<'idle', { context: number; events: { jump: undefined } }>();
// @ts-expect-error -- it is `events`
defineFSM<'idle', { context: number; event: { jump: undefined } }>();

// Hooks by position still know their state, whatever comes first.
fsm.on(
  'idle',
  ({ state }) => state satisfies 'idle',
  ({ state }) => state satisfies 'idle',
  ({ state }) => state satisfies 'idle',
);
// @ts-expect-error -- an object of hooks stands alone
fsm.on('idle', { enter: ({ go }) => go('run') }, hook);
fsm.on('idle', { update: hook });
// @ts-expect-error -- no such hook
fsm.on('idle', { update: hook, eixt: hook });

export function overHooks<Hook extends () => void>(enter: Hook): Hook {
  fsm.on('idle', enter, ({ go }) => go('run'));
  return enter;
}
