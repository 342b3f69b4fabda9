// What `hydrate` takes from a database, and what `reached` and `attempt` give back.
import { defineFSM, type Machine, type Types } from 'enum-fsm';
import { attempt, reached } from 'enum-fsm/async';
import { hydrate } from 'enum-fsm/save';

type Digit = 0 | 1 | 2 | 3 | 4 | 5;
/** More than the 25 members up to which the compiler matches an object against a union. */
type State = 'cart' | 'paid' | 'declined' | `step${Digit}${Digit}`;
interface Receipt {
  id: string;
}

const order = defineFSM<State, { data: { paid: Receipt; declined: string } }>().spawn();

declare const loose: { id: number; state: State; data: Receipt | string | null };
declare const optional: { state: State; data?: Receipt; time?: number };
declare const exact: { state: 'cart' } | { state: 'paid'; data: Receipt };
declare const untyped: { state: string };

hydrate(order, loose);
hydrate(order, optional);
hydrate(order, exact);
hydrate(order, { state: loose.state, time: 3 });
hydrate(order, { ...loose, time: 3 });
// @ts-expect-error -- A string need not be a state.
hydrate(order, untyped);
// @ts-expect-error -- That is another state's payload.
hydrate(order, { state: 'paid', data: 'No funds' });
// @ts-expect-error -- A misspelt key.
hydrate(order, { state: 'cart', tmie: 3 });

export async function pay(): Promise<string> {
  const outcome = await attempt(order, 'cart');
  if (!outcome.ok) return outcome.message;
  const { state, data } = await reached(order, ['paid', 'declined']);
  return state === 'paid' ? data.id : data;
}

export function whenIn<S extends string, T extends Types>(machine: Machine<S, T>, state: S) {
  return reached(machine, state);
}
