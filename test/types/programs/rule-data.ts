// Data that a rule or a failed task computes, and a cooldown that depends on the departure.
import { createFSM, type Having } from 'enum-fsm';
import { task } from 'enum-fsm/async';
import { stateOf } from 'enum-fsm/nest';
import { rules, weighted } from 'enum-fsm/rules';
import { cooldown } from 'enum-fsm/timing';

interface Draft {
  email: string;
}
interface Request extends Draft {
  name: string;
  tries: number;
}
interface Form {
  data: { profile: Draft; sending: Request; backoff: Request; done: { how: 'sent' | 'gave up' } };
  events: { submit: { name: string }; cancel: undefined };
}
const form = createFSM<'idle' | 'profile' | 'sending' | 'backoff' | 'done', Form>();
const table = rules(form);

table
  .onEvent('profile', 'submit', 'sending', {
    data: ({ data }, { name }) => ({ ...data, name, tries: 0 }),
  })
  .after('backoff', ({ data }) => 2 ** data.tries, 'sending', {
    data: ({ data }) => ({ ...data, tries: data.tries + 1 }),
  })
  .when('backoff', ({ data }) => data.tries > 3, 'done', { data: () => ({ how: 'gave up' }) })
  .onEvent('*', 'cancel', 'done', {
    if: ({ state, data }) => state === 'backoff' && data.tries > 1,
    data: ({ time }) => ({ how: time ? 'gave up' : 'sent' }),
    reenter: true,
    label: 'cancel',
  });
// @ts-expect-error -- a draft is no request
table.onEvent('profile', 'submit', 'sending', { data: ({ data }) => data });
// @ts-expect-error -- other options give no data
table.after('backoff', 1, 'sending', { label: 'retry' });
// @ts-expect-error -- it must be a function
table.after('backoff', 1, 'done', { data: { how: 'sent' } });
// @ts-expect-error -- it must not be async
table.after('backoff', 1, 'sending', { data: async ({ data }) => data });
// @ts-expect-error -- no such option
table.after('backoff', 1, 'sending', { data: ({ data }) => data, lable: 'retry' });
// @ts-expect-error -- `when` has its own guard
table.when('idle', () => true, 'done', { data: () => ({ how: 'sent' }), if: () => true });

// Options that are kept in a variable are checked too.
const drafting = { label: 'draft', data: () => ({ email: '' }) };
table.after('idle', 1, 'profile', drafting);
// @ts-expect-error -- `idle` takes no data
table.after('profile', 1, 'idle', drafting);
// @ts-expect-error -- a callback gives its own
table.after('idle', 1, () => {}, drafting);

// A drawn target and a jump take data too.
table.after('done', 1, weighted({ idle: ({ data }) => data.how.length }), { label: 'reset' });
table.after('backoff', 1, weighted({ sending: ({ data }) => data.tries, profile: 1 }), {
  data: ({ data }) => data,
});
// @ts-expect-error -- it must suit each of them
table.after('idle', 1, weighted({ sending: 1, profile: 1 }), drafting);
table.after('idle', 1, stateOf(form, 'profile'), drafting);
// @ts-expect-error -- a draft is no request
table.after('idle', 1, stateOf(form, 'sending'), drafting);

export function loader<Value>(value: Value) {
  const fsm = createFSM<'idle' | 'ready', { data: { ready: Value } }>();
  rules(fsm).after('idle', 1, 'ready', { data: () => value });
  // @ts-expect-error -- not a Value
  rules(fsm).after('idle', 1, 'ready', { data: () => 1 });
  return rules(fsm).onEvent('ready', 'again', 'ready', { data: ({ data }) => data });
}

export function addStun<S extends string>(fsm: Having<'stun', S, { data: { stun: number } }>) {
  rules(fsm).onEvent('*', 'hit', 'stun', { data: ({ time }) => time });
  // @ts-expect-error -- not a number
  rules(fsm).onEvent('*', 'hit', 'stun', { data: () => 'long' });
}

task(form, 'sending', () => {}, {
  done: 'idle',
  failed: { to: 'backoff', data: (_, { data }) => data },
});
task(form, 'profile', () => {}, {
  done: 'idle',
  // @ts-expect-error -- a draft is no request
  failed: { to: 'backoff', data: (_, { data }) => data },
});

cooldown(form, 'sending', ({ data, to }) => (to === 'done' ? 0 : data.tries));
cooldown(form, ['idle', 'sending'], ({ state, data }) => (state === 'idle' ? 1 : data.tries));
// @ts-expect-error -- `idle` has no data
cooldown(form, ['idle', 'sending'], ({ data }) => data.tries);
// @ts-expect-error -- not a duration
cooldown(form, 'sending', ({ data }) => data.name);
// @ts-expect-error -- no such state
cooldown(form, 'sendign', 1);
