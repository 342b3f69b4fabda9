// Jumps to states whose payload is optional, or that are only known to be one of several.
import { defineFSM } from 'enum-fsm';
import { jump, stateOf, type StateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';

const child = defineFSM<'idle' | 'hurt' | 'talk', { data: { hurt: number; talk?: string } }>();
const parent = defineFSM<'alive', { events: { hit: number; say: string; nod: undefined } }>();
declare const idleOrHurt: 'idle' | 'hurt';
declare const hurtOrTalk: 'hurt' | 'talk';

rules(parent)
  .when('alive', () => true, stateOf(child, 'talk'))
  .onEvent('alive', 'say', stateOf(child, 'talk'))
  .onEvent('alive', 'nod', stateOf(child, 'talk'))
  .onEvent('alive', 'say', stateOf(child, 'idle'));
// @ts-expect-error -- Optional data must still fit.
rules(parent).onEvent('alive', 'hit', stateOf(child, 'talk'));
// @ts-expect-error -- This event brings no payload.
rules(parent).onEvent('alive', 'nod', stateOf(child, 'hurt'));
// @ts-expect-error -- Nor does a guard.
rules(parent).when('alive', () => true, stateOf(child, 'hurt'));

parent.on('alive', (visit) => {
  jump(visit, stateOf(child, 'talk'));
  // @ts-expect-error -- It may be "hurt".
  jump(visit, stateOf(child, idleOrHurt));
  // @ts-expect-error -- It may be "talk".
  jump(visit, stateOf(child, hurtOrTalk), 1);
  // @ts-expect-error -- A plain state is for go.
  jump(visit, 'alive');
});

sequence(parent, 'alive').go(stateOf(child, 'hurt'), () => 1);
// @ts-expect-error -- The payload is missing.
sequence(parent, 'alive').go(stateOf(child, 'hurt'));

export const named = stateOf(child, 'hurt');
export const takingNumber: StateOf<number> = named;
// @ts-expect-error -- It takes no string.
export const takingString: StateOf<string> = named;
