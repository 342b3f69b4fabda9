// Uses every subpath and prints what happened as one line of JSON, in any runtime.
import { FSMError, createFSM, defineFSM, during, type FSM } from 'enum-fsm';
import { attempt, precondition, reached } from 'enum-fsm/async';
import { bind } from 'enum-fsm/bind';
import { ChartError, loadChart, parseChart, parseTable } from 'enum-fsm/chart';
import { delegate } from 'enum-fsm/delegate';
import { explain, toMermaid, trace } from 'enum-fsm/inspect';
import { activePaths, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { pop, push, stackOf } from 'enum-fsm/stack';
import { toStore } from 'enum-fsm/store';
import { strategies } from 'enum-fsm/strategy';
import { realtime, wait } from 'enum-fsm/timing';

type State = 'idle' | 'run';

const createPlayer = (): FSM<State> =>
  createFSM<State>({ states: ['idle', 'run'], initial: 'idle' });

function thrownBy(action: () => unknown): unknown {
  try {
    return action();
  } catch (error) {
    if (error instanceof ChartError) return `ChartError: ${error.problems.length}`;
    if (error instanceof FSMError) return `FSMError: ${error.code}`;
    if (error instanceof AggregateError) return `AggregateError: ${error.errors.length}`;
    throw error;
  }
}

function utf16(text: string, { littleEndian }: { littleEndian: boolean }): Uint8Array {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let i = 0; i < text.length; i++) view.setUint16(i * 2, text.charCodeAt(i), littleEndian);
  return new Uint8Array(view.buffer);
}

const scenarios: Record<string, () => unknown> = {
  hooks() {
    const log: string[] = [];
    const player = createPlayer();
    during(player, 'idle', ({ signal }) => {
      signal.addEventListener('abort', () => log.push('abort'));
    });
    player
      .onEach({
        idle: {
          update: ({ go }) => go('run'),
          exit: ({ to }) => log.push(`exit to ${String(to)}`),
        },
        run: { enter: ({ from }) => log.push(`enter from ${String(from)}`) },
      })
      .update();
    return log;
  },

  async asyncExit() {
    const player = createPlayer().on('idle', { exit: () => Promise.resolve() });
    player.go('run');
    const meanwhile = [player.state, player.pending];
    await player.settled();
    return [...meanwhile, player.state];
  },

  errors() {
    const fail = (): never => {
      throw new Error('A hook failed.');
    };
    const player = createPlayer().on('idle', { exit: fail }).on('run', { enter: fail });
    return [thrownBy(() => player.go('fly' as State)), thrownBy(() => player.go('run'))];
  },

  rules() {
    const player = createPlayer();
    rules(player).onEvent('idle', 'move', 'run').after('run', 0.5, 'idle');
    const taken = send(player, 'move');
    let ticks = 0;
    for (; player.is('run') && ticks < 100; ticks++) player.update(1 / 60);
    return { taken, ticks };
  },

  async abortedWait() {
    const errors: unknown[] = [];
    let aborted: Promise<unknown> | undefined;
    const player = createFSM<State>({ initial: 'idle', onError: (error) => errors.push(error) });
    player.on('idle', {
      async enter(visit) {
        const waiting = wait(visit, 1);
        aborted = waiting.catch((error: unknown) => (error as Error).name);
        await waiting;
      },
    });
    // The runtime's own abort reason is a DOMException, which must be dropped too.
    player.on('idle', {
      async enter({ signal }) {
        await Promise.resolve();
        signal.throwIfAborted();
      },
    });
    player.go('run');
    const reason = await aborted;
    await new Promise((resolve) => setTimeout(resolve));
    return { reason, errors };
  },

  async realtime() {
    const player = createPlayer().on('idle', {
      async enter(visit) {
        await wait(visit, 0.01);
        visit.go('run');
      },
    });
    player.start();
    realtime(player, { every: 0.005 });
    const state = await new Promise((resolve) => player.onChange(resolve));
    player.stop(); // Must clear the timer, or the process never ends.
    return state;
  },

  nest() {
    const player = createPlayer();
    nest(player, 'run', defineFSM<'slow' | 'fast'>({ initial: 'slow' }));
    player.go('run');
    return activePaths(player);
  },

  stack() {
    const player = createPlayer();
    push(player, 'run');
    const pushed = stackOf(player);
    pop(player);
    return [pushed, stackOf(player)];
  },

  strategy() {
    const player = createPlayer();
    strategies(player, { idle: () => 0.2, run: () => 0.8 });
    player.update();
    return player.state;
  },

  sequence() {
    const player = createPlayer();
    sequence(player, 'idle').wait(0.5).go('run');
    return [0.25, 0.25].map((dt) => {
      player.update(dt);
      return player.state;
    });
  },

  delegate() {
    const player = createPlayer();
    const drawn: string[] = [];
    const draw = delegate<[pen: string]>('draw');
    draw.on(player, 'run', ({ state }, pen) => drawn.push(`${state} in ${pen}`));
    player.go('run');
    draw(player, 'red');
    return drawn;
  },

  async attempt() {
    const player = createPlayer();
    precondition(player, 'idle', 'run', () => Promise.resolve(true));
    player.start();
    const [outcome, { state }] = await Promise.all([
      attempt(player, 'run'),
      reached(player, 'run'),
    ]);
    return { ok: outcome.ok, state };
  },

  async wait() {
    const player = createPlayer().on('idle', {
      async enter(visit) {
        await wait(visit, 1);
        visit.go('run');
      },
    });
    player.update(1);
    return (await reached(player, 'run')).state;
  },

  store() {
    const player = createPlayer();
    const seen: State[] = [];
    toStore(player).subscribe(({ state }) => seen.push(state));
    player.go('run');
    return seen;
  },

  bind() {
    const player = createPlayer();
    const legs = {
      steps: 0,
      run_update(): void {
        this.steps += 1;
      },
    };
    bind(player, legs);
    player.go('run');
    player.update();
    return legs.steps;
  },

  tables() {
    const text = 'initial = Repos\r\n[Repos]\r\nSeen＞Éveillé\r\n[Éveillé]\r\n';
    return [
      new TextEncoder().encode(text),
      utf16(`\uFEFF${text}`, { littleEndian: true }),
      utf16(`\uFEFF${text}`, { littleEndian: false }),
    ].map((bytes) => {
      const guard = createFSM<string>();
      loadChart(guard, parseTable(bytes), { inputs: { Seen: () => true } });
      guard.update();
      return guard.state;
    });
  },

  textCharts() {
    const chart = parseChart('{ "version": 1, "initial": "idle", "states": { "idle": {} } }');
    return [chart.initial, parseTable('initial = Repos\n[Repos]').initial];
  },

  badCharts() {
    const latin1 = Uint8Array.from('[Éveillé]', (letter) => letter.charCodeAt(0));
    return [thrownBy(() => parseTable(latin1)), thrownBy(() => parseChart('{ "version": 1,'))];
  },

  save() {
    const [original, copy] = [createPlayer(), createPlayer()];
    original.go('run');
    original.update(0.25);
    restore(copy, JSON.parse(JSON.stringify(save(original))));
    return [copy.state, copy.time];
  },

  inspect() {
    const player = createPlayer();
    rules(player).when('idle', () => true, 'run', { label: 'moving' });
    const why = explain(player, 'run');
    const { entries } = trace(player);
    player.update();
    return { why, diagram: toMermaid(player), visited: entries.map(({ to }) => to) };
  },
};

// CommonJS has no top-level await.
async function main(): Promise<void> {
  const results: Record<string, unknown> = {};
  for (const [name, scenario] of Object.entries(scenarios)) {
    try {
      results[name] = await scenario();
    } catch (error) {
      results[name] = { failed: String(error) };
    }
  }
  console.log(JSON.stringify(results));
}

void main();
