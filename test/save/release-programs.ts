// The programs that wrote the snapshots in `fixtures/snapshots/releases`. They belong to those
// files: follow a change of the API here, but never change what a program describes or logs.
import { defineFSM } from 'enum-fsm';
import { task } from 'enum-fsm/async';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { activePaths, finished, jump, nest, stateOf } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { onPause, onResume, pop, push, stackOf } from 'enum-fsm/stack';
import { scoresOf, strategies } from 'enum-fsm/strategy';
import { buffer, cooldown, cooldownLeft, wait } from 'enum-fsm/timing';
import { flush } from '../recorder.js';

const STATES = {
  hero: ['idle', 'walk', 'dash', 'aim', 'menu', 'load'],
  legs: ['stand', 'crouch', 'roll'],
  arms: ['empty', 'draw', 'fire'],
  hand: ['open', 'shut'],
  sight: ['wide', 'narrow', 'locked'],
};

/** The versions of the hero's chart. Each has a state that no code names, and the other lacks. */
const TABLES = [
  `[idle]
   on alarm > flee
   [menu]
   after 1.5 > flee
   [flee]
   enter = Shout
   after 2 > idle
   on hit > walk
   [walk]`,
  `[idle]
   on alarm > hide
   [menu]
   after 0.75 > hide
   [hide]
   enter = Shout
   time > 1 > idle`,
];

function nestLimbs({ define, hero }, history) {
  const [legs, arms, hand, sight] = ['legs', 'arms', 'hand', 'sight'].map(define);
  rules(legs.fsm)
    .after(legs.stand, 0.375, legs.crouch)
    .onEvent(legs.crouch, 'hit', legs.roll)
    .after(legs.roll, 1.125, legs.stand);
  rules(arms.fsm).after(arms.empty, 0.25, arms.draw).onEvent(arms.draw, 'alarm', arms.fire);
  rules(hand.fsm).after(hand.open, 0.5, hand.shut).onEvent(hand.shut, 'hit', hand.open);
  rules(sight.fsm).after(sight.wide, 0.25, sight.narrow).onEvent(sight.narrow, 'hit', sight.locked);
  nest(arms.fsm, arms.draw, hand.fsm);
  nest(hero.fsm, hero.walk, legs.fsm, { history: !!history });
  nest(hero.fsm, hero.walk, arms.fsm, { history });
  nest(hero.fsm, hero.aim, sight.fsm, { final: [sight.locked] });
  rules(hero.fsm).when(hero.aim, finished, hero.walk);
}

/** What a program is made of. A fixture lists its parts in the order of their set-up. */
const PARTS = {
  children: (program) => nestLimbs(program, false),
  history: (program) => nestLimbs(program, true),
  'deep history': (program) => nestLimbs(program, 'deep'),

  timers({ hero, say, varying }) {
    rules(hero.fsm)
      .after(hero.idle, 0.25, say('yawn'))
      .after(hero.idle, 1.25, say('stretch'), { if: varying([true, false, false]) })
      .after(hero.idle, 2.125, hero.walk)
      .after(hero.walk, varying([0.5, 0.25, 1]), say('whistle'))
      .after(hero.walk, varying([1.375, 2.625, 0.875, 3.125]), hero.aim)
      .after(hero.aim, 0.5, say('steady'))
      .after(hero.aim, 1.625, hero.idle)
      .after(hero.dash, 0.875, hero.walk);
  },

  stack({ hero, say }) {
    onPause(hero.fsm, '*', say('pause'));
    onResume(hero.fsm, '*', say('resume'));
  },

  cooldowns({ hero, views }) {
    cooldown(hero.fsm, hero.dash, 2.5);
    views.push((machine) => `cooling ${rounded(cooldownLeft(machine, hero.dash))}`);
  },

  buffers({ hero }) {
    buffer(hero.fsm, 'leap', 1.625);
    rules(hero.fsm).onEvent([hero.idle, hero.aim], 'leap', hero.dash);
  },

  strategies({ hero, varying, views }) {
    const feedback = varying([0.5, 0.75, 0.25, 1, 0.625]);
    const table = {
      [hero.idle]: varying([0.5, 0.25, 0.75]),
      [hero.walk]: { score: varying([0.25, 1, 0.5, 0.875]), feedback },
      [hero.aim]: { score: varying([0.625, 0.125]), feedback, minTime: 0.5 },
    };
    strategies(hero.fsm, table, { every: 0.875, margin: 0.0625 });
    const standing = ({ score, weight }) => `${rounded(score)}*${rounded(weight)}`;
    views.push((machine) => `scores ${scoresOf(machine).map(standing)}`);
  },

  sequences({ hero, say, varying }) {
    sequence(hero.fsm, hero.walk).repeat(Infinity, (lap) =>
      lap.repeat(2, (steps) => steps.wait(0.375).do(say('step'))).do(say('lap')),
    );
    sequence(hero.fsm, hero.walk)
      .until(varying([false, false, true]))
      .do(say('spot'));
    sequence(hero.fsm, hero.menu)
      .over(varying([1, 0.5, 2]), (visit, progress) => say(`fade ${rounded(progress)}`)(visit))
      .if(varying([true, false]), (steps) => steps.wait(0.5).do(say('chime')))
      .wait(0.625)
      .go(hero.idle, { faded: true });
  },

  tasks({ hero, held }) {
    task(hero.fsm, hero.load, held('fetch'), { done: hero.idle, failed: hero.menu });
  },

  'async enter'({ hero, say, held }) {
    hero.fsm.on(hero.load, { enter: say('pay') });
    hero.fsm.on(hero.load, { enter: held('unpack') });
    hero.fsm.on(hero.dash, {
      async enter(visit) {
        await wait(visit, 0.625);
        say('land')(visit);
      },
    });
  },

  jumps({ hero, machines: { legs, hand } }) {
    rules(hero.fsm).onEvent(hero.menu, 'hit', stateOf(hand.fsm, hand.shut));
    rules(hand.fsm).after(hand.shut, 0.75, stateOf(legs.fsm, legs.roll));
    rules(legs.fsm).onEvent(legs.roll, 'alarm', stateOf(hero.fsm, hero.menu));
  },

  chart: (program) => CALLS.reload(program, program.table),
};

/** What can be asked of a running program. A fixture has each as `[name, ...arguments]`. */
const CALLS = {
  update: ({ machine }, dt) => machine.update(dt),
  start: ({ machine }) => void machine.start(),
  go: ({ machine, hero }, state, data) => machine.go(hero[state], data),
  push: ({ machine, hero }, state, data) => push(machine, hero[state], data),
  pop: ({ machine }) => pop(machine),
  send: ({ machine }, event, payload) => send(machine, event, payload),
  jump: ({ machine, machines }, name, state, data) =>
    jump(machine, stateOf(machines[name].fsm, machines[name][state]), data),
  finish: ({ unfinished }, word) => unfinished.get(word)?.(`${word}ed`),
  reload(program, table) {
    program.table = table;
    loadChart(program.hero.fsm, parseTable(TABLES[table]), {
      actions: { Shout: program.say('shout') },
    });
  },
};

const rounded = (number) => Number(number.toFixed(6));
const shown = (value) => (value === undefined ? '' : JSON.stringify(value).replaceAll('"', ''));

/** A tree that has yet to start. It keeps no more than the number of its `turn` and `table`. */
export class Program {
  /** By name, each with its `fsm` and its states. */
  machines = {};
  views = [];
  /** The function that ends each piece of async work, by the word that it logged. */
  unfinished = new Map();
  lines = [];

  /** `states` is `'strings'`, `'named numbers'` or `'numbers'`. */
  constructor({ states, parts, turn, table }) {
    Object.assign(this, { states, turn, table });
    this.hero = this.define('hero');
    for (const part of parts) PARTS[part](this);
    this.machine = this.hero.fsm.spawn();
  }

  define = (name) => {
    const ids = Object.fromEntries(
      STATES[name].map((state, index) => [state, this.states === 'strings' ? state : index]),
    );
    const fsm = defineFSM({
      name,
      initial: ids[STATES[name][0]],
      ...(this.states === 'named numbers' && { states: ids }),
    });
    const log = (mark, id, rest = '') =>
      void this.lines.push(`${mark}${STATES[name][id] ?? id}${rest}`);
    fsm.on(Object.values(ids), {}).on('*', {
      enter: ({ state, from, data }) => log('+', state, `<${from ?? ''}${shown(data)}`),
      update: ({ state, time, data }) => log('~', state, `@${rounded(time)}${shown(data)}`),
      exit: ({ state }) => log('-', state),
    });
    return (this.machines[name] = { fsm, ...ids });
  };

  say = (word) => () => void this.lines.push(word);

  /** A callback whose answer depends on the turn, so that asking it afresh after a restore shows. */
  varying = (answers) => () => answers[this.turn % answers.length];

  /** Async work that lasts until the call `finish`. */
  held = (word) => () => {
    this.lines.push(word);
    return new Promise((resolve) => this.unfinished.set(word, resolve));
  };

  async call([name, ...args]) {
    this.turn++;
    const result = CALLS[name](this, ...args);
    if (result !== undefined) this.lines.push(`gives ${result}`);
    return this.report();
  }

  /** What has been logged since the last report, and how the tree stands. */
  async report() {
    await flush();
    const { machine } = this;
    const paths = activePaths(machine).map((path) => path.join('/'));
    return [
      this.lines.splice(0).join(' '),
      machine.running ? `${paths} on ${stackOf(machine)}` : 'at rest',
      `after ${machine.previous ?? 'none'}`,
      ...this.views.map((view) => view(machine)),
    ].join('|');
  }
}
