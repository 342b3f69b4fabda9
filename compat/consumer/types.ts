// Only compiled, never run. Each expected error follows a twin that must compile.
import {
  createFSM,
  defineFSM,
  during,
  type HooksOf,
  type Machine,
  type Visit,
  type VisitOf,
} from 'enum-fsm';
import { attempt, precondition, reached } from 'enum-fsm/async';
import { bind } from 'enum-fsm/bind';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { delegate } from 'enum-fsm/delegate';
import { check, explain, toMermaid, trace } from 'enum-fsm/inspect';
import { childOf, finished, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save, type Snapshot } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { pop, push, stackOf } from 'enum-fsm/stack';
import { toStore } from 'enum-fsm/store';
import { scoresOf, strategies } from 'enum-fsm/strategy';
import { buffer, cooldown, wait } from 'enum-fsm/timing';

type State = 'idle' | 'run' | 'hurt' | 'dead';
interface Hit {
  damage: number;
}
interface Body {
  hp: number;
}
interface PlayerTypes {
  context: Body;
  data: { hurt: Hit };
  events: { jump: undefined; hit: Hit };
}

// The core
export const player = createFSM<State, PlayerTypes>({ initial: 'idle', context: { hp: 3 } })
  .allow({ idle: ['run', 'hurt', 'dead'], run: ['idle', 'hurt'], hurt: ['idle'], dead: [] })
  .on('hurt', {
    enter({ context, data }) {
      context.hp -= data.damage;
    },
    update({ go }) {
      go('idle');
      // @ts-expect-error -- not in the row of `hurt`
      go('run');
    },
  });
player.go('run');
// @ts-expect-error -- no such state
player.go('rnu');
player.go('hurt', { damage: 1 });
// @ts-expect-error -- the data is missing
player.go('hurt');
export const anyPlayer: Machine<State> = player;

export enum Light {
  Red,
  Green,
}
export const light = createFSM({ states: Light, initial: Light.Red });
light.go(Light.Green);
// @ts-expect-error -- a key of the enum, not a value
light.go('Green');
// @ts-expect-error -- a plain number may be no member
light.go(Math.round(0.5));
player.on('*', ({ state, data }) => state === 'hurt' && data.damage > 0);
// @ts-expect-error -- only `hurt` has a Hit
player.on('*', ({ state, data }) => state === 'run' && data.damage > 0);
// @ts-expect-error -- an object of hooks stands alone
player.on('run', {}, () => 0);

export class Door {
  readonly fsm = createFSM<'open' | 'shut'>({ initial: 'shut' }).on('open', {
    update: () => {
      this.fsm.go('shut');
      // @ts-expect-error -- the field keeps its type inside its own hooks
      this.fsm.go('ajar');
    },
  });
}

// Every state, and states in files of their own
export const signal = defineFSM<Light>().allow({
  '*': [Light.Red],
  [Light.Red]: [Light.Green],
  [Light.Green]: [Light.Green],
});
export const halt = ({ go }: VisitOf<typeof signal, Light.Green>): boolean => go(Light.Red);
signal.onEach({ [Light.Red]: {}, [Light.Green]: { update: halt } });
// @ts-expect-error -- a row is missing
signal.onEach({ [Light.Red]: {} });
export const hurt: HooksOf<typeof player, 'hurt'> = { enter: ({ data }) => data.damage };
player.on({ except: ['idle', 'run', 'dead'] }, hurt);
// @ts-expect-error -- `run` has no Hit
player.on({ except: ['idle', 'dead'] }, hurt);
during(player, 'hurt', (visit) => () => visit.time);
// @ts-expect-error -- the first visit dies while the stay goes on
during(player, ['run', 'hurt'], (scope) => (): unknown => scope.time);
export const printed = player.toJSON();

// Rules
rules(player)
  .when('idle', ({ context }) => context.hp <= 0, 'dead')
  .after('hurt', 0.5, 'idle')
  .onEvent(['idle', 'run'], 'hit', 'hurt');
// @ts-expect-error -- `jump` carries no Hit
rules(player).onEvent(['idle', 'run'], 'jump', 'hurt');
rules(player).onEvent('run', 'jump', 'hurt', { data: ({ time }) => ({ damage: time }) });
// @ts-expect-error -- not a Hit
rules(player).onEvent('run', 'jump', 'hurt', { data: ({ time }) => time });
rules(player).off('run', 'hit');
// @ts-expect-error -- no such event
rules(player).off('run', 'hti');
send(player, 'hit', { damage: 1 });
// @ts-expect-error -- the wrong payload
send(player, 'hit', { damage: 'much' });

// Timing
player.on('run', {
  async enter(visit) {
    await wait(visit, 1);
    visit.go('idle');
  },
});
cooldown(player, 'run', 1);
buffer(player, 'jump', 0.1);
// @ts-expect-error -- no such event
buffer(player, 'jmup', 0.1);

// Nesting
export const gait = defineFSM<'slow' | 'fast', { context: Body }>({ initial: 'slow' });
nest(player, 'run', gait, { final: ['fast'] });
// @ts-expect-error -- a state of the parent, not the child
nest(player, 'run', gait, { final: ['idle'] });
rules(player).when('run', finished, 'idle');
export const pace: 'slow' | 'fast' | undefined = childOf(player, gait)?.state;

// The stack
push(player, 'hurt', { damage: 1 });
// @ts-expect-error -- the data is missing
push(player, 'hurt');
pop(player);
export const stack: State[] = stackOf(player);

// Strategies
strategies(gait, { slow: () => 0.5, fast: { score: ({ context }) => context.hp } });
// @ts-expect-error -- no such state
strategies(gait, { sprint: () => 0.5 });
export const scored: 'slow' | 'fast' | undefined = scoresOf(gait.spawn({ hp: 1 }))[0]?.state;

// Stores
export const store = toStore(player);
const value = store.get();
export const hit: Hit | undefined = value.state === 'hurt' ? value.data : undefined;
// @ts-expect-error -- only `hurt` has data
export const unchecked: Hit = value.data;

// Hooks by name
function heal({ context }: Visit<State, PlayerTypes>): void {
  context.hp += 1;
}
bind(player, { idle_enter: heal });
// @ts-expect-error -- names no state
bind(player, { idel_enter: heal });

// Charts
const table = parseTable('[slow]\nRested > fast\n[fast]');
loadChart(gait, table, { inputs: { Rested: ({ context }) => context.hp > 2 } });
// @ts-expect-error -- an input is a boolean, number or string
loadChart(gait, table, { inputs: { Rested: ({ context }) => context } });

// Sequences and delegates
export const flinch = sequence(player, 'hurt').wait(0.2).go('idle');
// @ts-expect-error -- no such edge
sequence(player, 'hurt').go('dead');
export const draw = delegate<[scale: number]>('draw');
draw(player, 2);
// @ts-expect-error -- the argument is missing
draw(player);

// Attempts
precondition(player, 'idle', 'hurt', (_, hit) => hit.damage > 0);
export const outcome = attempt(player, 'hurt', { damage: 1 });
// @ts-expect-error -- the payload is missing
void attempt(player, 'hurt');
export const arrival = reached(player, ['hurt', 'dead']);

// Snapshots
const snapshot: Snapshot = save(player, { rerun: true });
export const snapshots: Snapshot[] = [player].map((machine) => save(machine));
restore(player, snapshot, { enter: true });
// @ts-expect-error -- a definition does not run
save(gait);

// Inspection
export const report: string[] = [
  toMermaid(gait),
  ...check(player).findings.map(({ message }) => message),
  ...trace(player, { onEntry: ({ kind }) => kind }).entries.map(({ kind }) => kind),
  explain(player, 'dead'),
  // @ts-expect-error -- no such state
  explain(player, 'daed'),
];
