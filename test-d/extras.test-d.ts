import { createFSM, defineFSM, type Visit } from 'enum-fsm';
import { bind } from 'enum-fsm/bind';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { explain, toMermaid } from 'enum-fsm/inspect';
import { activePaths, childOf, finished, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { onPause, pop, push, stackOf } from 'enum-fsm/stack';
import { toStore } from 'enum-fsm/store';
import { scoresOf, strategies } from 'enum-fsm/strategy';
import { buffer, cooldown, cooldownLeft, realtime, wait } from 'enum-fsm/timing';
import { expectError, expectType } from 'tsd';

type State = 'idle' | 'run' | 'hurt' | 'dead';
interface Hit {
  damage: number;
}
interface Types {
  context: { hp: number };
  data: { hurt: Hit };
  events: { jump: void; hit: Hit; heal: number };
}

const definition = defineFSM<State, Types>().allow({
  idle: ['run', 'hurt'],
  run: ['idle', 'hurt', 'dead'],
  hurt: ['idle'],
  dead: [],
});
const machine = definition.spawn({ hp: 3 });
const table = rules(definition);
const yes = () => true;

// Events and their payloads are checked.
send(machine, 'jump');
send(machine, 'hit', { damage: 1 });
expectError(send(machine, 'jmup'));
expectError(send(machine, 'hit'));
expectError(send(machine, 'hit', 1));
expectError(send(machine, 'jump', 1));
expectError(send(definition, 'jump'));
send(createFSM<State>(), 'undeclared', 1);
table.onEvent(
  'idle',
  'heal',
  (visit, amount) => (expectType<'idle'>(visit.state), expectType<number>(amount)),
);
table.onEvent('idle', 'hit', 'run', { if: (_, hit) => hit.damage > 0 });
expectError(table.onEvent('idle', 'jmup', 'run'));

// A target must be in the row of every named source, or be the source itself.
table
  .when('run', yes, 'dead')
  .when('*', yes, 'dead')
  .when({ except: ['run'] }, yes, 'dead');
table.after(['idle', 'run'], 1, 'idle').after('hurt', 1, async ({ go }) => void go('idle'));
expectError(table.when('idle', yes, 'dead'));
expectError(table.after(['idle', 'run'], 1, 'dead'));
expectError(table.onEvent('idle', 'jump', 'dead'));
expectError(table.when('idel', yes, 'run'));
expectError(table.when({ except: ['idel'] }, yes, 'run'));
declare const target: { alive: boolean } | undefined;
table.when('idle', () => target?.alive, 'run');
expectError(table.when('idle', async () => true, 'run'));
table.when({ except: ['idle', 'run', 'dead'] }, ({ data }) => data.damage > 1, 'idle');

// A target that needs data takes only an event whose payload fits.
table.onEvent('*', 'hit', 'hurt');
expectError(table.onEvent('*', 'jump', 'hurt'));
expectError(table.onEvent('*', 'heal', 'hurt'));
expectError(table.when('idle', yes, 'hurt'));
expectError(table.after('idle', 1, 'hurt'));

// Timing.
definition.on('idle', {
  enter: (visit) => wait(visit, 1),
  exit: (departure) => wait(departure, 1),
  update: (visit) => send(visit, 'jump'),
});
buffer(definition, 'jump', 1);
expectError(buffer(definition, 'jmup', 1));
cooldown(definition, 'run', 1);
expectError(cooldown(definition, 'rnu', 1));
expectError(cooldownLeft(machine, 'rnu'));
realtime(machine);
expectError(realtime(definition));

// A child has states of its own, and a definition must fit its parent's context.
const child = defineFSM<'x' | 'done', { context: { hp: number } }>();
nest(definition, 'idle', child, {
  entry: ({ context }) => (context.hp ? 'x' : undefined),
  exits: { done: 'run' },
  final: ['done'],
});
nest(definition, 'idle', defineFSM<'y'>());
nest(createFSM<State>(), 'idle', createFSM<'y', { context: string }>({ context: '' }));
expectError(nest(definition, 'idel', child));
expectError(nest(definition, 'idle', child, { final: ['run'] }));
expectError(nest(definition, 'idle', child, { entry: () => 'run' }));
expectError(nest(definition, 'idle', child, { exits: { done: 'dead' } }));
expectError(nest(definition, 'idle', child, { exits: { dnoe: 'run' } }));
expectError(nest(definition, 'idle', defineFSM<'y', { context: { mana: number } }>()));
table.when('idle', finished, 'run');
expectType<'x' | 'done' | undefined>(childOf(machine, child)?.state);
expectType<State[]>(activePaths(machine).map(([top]) => top));

// The stack checks states and payloads.
push(machine, 'hurt', { damage: 1 });
onPause(
  definition,
  'hurt',
  (visit) => (expectType<Hit>(visit.data), push(visit, 'idle'), pop(visit)),
);
expectError(push(machine, 'hurt'));
expectError(push(machine, 'rnu'));
expectError(onPause(definition, 'rnu', () => {}));
expectType<State[]>(stackOf(machine));

// Strategies are states that need no data.
strategies(definition, { idle: () => 1, run: { score: ({ context }) => context.hp } });
expectError(strategies(definition, { rnu: () => 1 }));
expectError(strategies(definition, { hurt: () => 1 }));
expectType<State[]>(scoresOf(machine).map(({ state }) => state));

// A store's value is narrowed by its state.
const value = toStore(machine).get();
if (value.state === 'hurt') expectType<Hit>(value.data);
else expectType<undefined>(value.data);

// A method that ends like a hook must name a state.
enum Numeric {
  Idle,
}
class Good {
  idle_enter() {}
  Run_Update() {}
  last_update = 1;
  other() {}
}
class Bad {
  idle_enter() {}
  idel_exit() {}
}
bind(definition, new Good());
bind(createFSM({ states: Numeric }), { Idle_enter() {} });
expectError(bind(definition, new Bad()));
export class Own {
  fsm = createFSM<State>();
  unbind: () => void = bind(this.fsm, this);
  idle_enter() {}
}
export class OwnBad {
  fsm = createFSM<State>();
  constructor() {
    expectError(bind(this.fsm, this));
  }
  idel_enter() {}
}

// A chart's parts get the context.
loadChart(definition, parseTable(''), {
  inputs: { hp: ({ context }) => context.hp },
  actions: { Heal: ({ context, dt }) => (context.hp += dt) },
});
expectError(
  loadChart(definition, parseTable(''), { inputs: { mana: ({ context }) => context.mana } }),
);

const typed = ({ context }: Visit<State, Types>) => context.hp;
loadChart(definition, parseTable(''), { inputs: { typed }, actions: { typed } });

// Only machines are saved and explained; definitions are drawn too.
restore(machine, save(machine), { enter: true });
expectError(save(definition));
toMermaid(definition);
explain(machine, 'run');
expectError(explain(machine, 'rnu'));
