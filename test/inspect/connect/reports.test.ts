import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart } from 'enum-fsm/chart';
import { nest } from 'enum-fsm/nest';
import { rules, send, weighted } from 'enum-fsm/rules';
import { save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { flush, gate } from '../../recorder.js';
import { watching } from './windows.js';

function guards() {
  const guard = defineFSM({ initial: 'idle' });
  rules(guard).after('idle', 2, 'walk').onEvent('*', 'noise', 'alert');
  nest(guard, 'alert', defineFSM({ initial: 'look' }));
  return { guard, ann: guard.spawn().start(), bob: guard.spawn().start() };
}

describe('the chosen machine', () => {
  it('is first sent whole, with the list', () => {
    const { ann, bob } = guards();

    const { first } = watching({ ann, bob });

    expect(first).toMatchObject({
      names: ['ann', 'bob'],
      report: {
        name: 'ann',
        first: { chart: null },
        description: { initial: 'idle' },
        activity: { state: 'idle', inside: [] },
      },
    });
  });

  it('has all of a frame in one message, and none for a quiet frame', () => {
    const { ann } = guards();
    const { frames } = watching({ ann });

    ann.update(2);
    send(ann, 'noise');
    const messages = frames(30);

    expect(messages).toHaveLength(1);
    expect(messages[0].report.entries.map(({ to }) => to)).toEqual(['walk', 'alert', 'look']);
    expect(messages[0].report.activity).toEqual({
      state: 'alert',
      inside: [{ state: 'look', inside: [] }],
    });
  });

  it('is the only one that is traced', () => {
    const { ann, bob } = guards();
    const { watch, frames } = watching({ ann, bob });
    watch('bob');
    frames();

    ann.update(2);

    expect(frames()).toEqual([]);
  });

  it('is explained, as its time passes', () => {
    const { ann } = guards();
    const { watch, frames } = watching({ ann });
    watch('ann', { state: ['walk'] });
    frames();

    ann.update(0.5);
    const [{ report }] = frames(20);

    expect(report.explanation.text).toContain('after 2, with 1.5 left');
  });

  it('is described again within a second of a change to its states', () => {
    const { guard, ann } = guards();
    const { seconds, frames } = watching({ ann });

    guard.disable('walk');
    seconds(1);

    expect(frames()[0].report.description.states[1]).toMatchObject({
      name: 'walk',
      enabled: false,
    });
  });

  it('is followed by its name when it is spawned anew', () => {
    const { ann, bob } = guards();
    const { link, frames } = watching({ ann });
    link.remove('ann');
    const [gone] = frames(20);

    bob.go('walk');
    link.add('ann', bob);

    expect(gone.names).toEqual([]);
    expect(frames()[0].report).toMatchObject({ first: {}, activity: { state: 'walk' } });
  });

  it('gives away no context and no payload', () => {
    const hero = createFSM({ initial: 'a', context: { key: 'secret' } }).start();
    rules(hero).onEvent('a', 'hit', 'b');
    const { first, watch, frames } = watching({ hero });
    watch('hero', { state: ['a'] });

    send(hero, 'hit', 'secret');
    const text = JSON.stringify([first, frames()]);

    expect(text).toContain('"to":"b"');
    expect(text).not.toContain('secret');
  });
});

it('leaves a run as it would have been', () => {
  function run(isWatched) {
    const calls = [];
    const note = (word, result) => () => calls.push(word) && result;
    const fsm = createFSM({ initial: 'a' }).on('*', ({ state }) => void calls.push(state));
    rules(fsm).when('a', note('guard', false), 'c');
    rules(fsm).after('a', note('delay', 1), weighted({ b: note('weight', 1) }, note('roll', 0.5)));
    sequence(fsm, 'b').wait(0.7).until(note('until', true)).go('a');
    const tools = isWatched ? watching({ fsm }) : undefined;
    const wasRunning = fsm.running;
    for (let frame = 0; frame < 40; frame++) {
      tools?.watch('fsm', { state: ['abcd'[frame % 4]] });
      fsm.update(0.3);
      tools?.frames();
    }
    return { wasRunning, calls, snapshot: save(fsm) };
  }

  expect(run(true)).toEqual(run(false));
});

describe('an edit', () => {
  const chartTo = (to) => ({
    version: 1,
    initial: 'a',
    states: { a: { rules: [{ event: 'go', to }] }, b: {}, c: {} },
  });

  function editable(options = {}) {
    const definition = defineFSM();
    const chart = chartTo('b');
    loadChart(definition, chart);
    const onEdit = vi.fn((edited) => loadChart(definition, edited));
    const member = () => ({ machine: definition.spawn().start(), chart, onEdit, ...options });
    const ann = member();
    const tools = watching({ ann, bob: member() });
    async function edit(edited) {
      tools.say({ type: 'edit', id: 7, name: 'ann', text: JSON.stringify(edited) });
      await flush();
      return tools.frames()[0]?.verdicts;
    }
    return { ...tools, machine: ann.machine, onEdit, edit };
  }

  it('goes to the callback, and the machine obeys', async () => {
    const { first, machine, edit } = editable();

    const verdicts = await edit(chartTo('c'));
    send(machine, 'go');

    expect(JSON.parse(first.report.first.chart)).toEqual(chartTo('b'));
    expect(verdicts).toEqual([{ id: 7, problems: [] }]);
    expect(machine.state).toBe('c');
  });

  it('is the chart of the other machines of the definition too', async () => {
    const { edit, watch, frames } = editable();
    await edit(chartTo('c'));

    watch('bob');

    expect(JSON.parse(frames()[0].report.first.chart)).toEqual(chartTo('c'));
  });

  it("comes back with its ChartError's problems", async () => {
    const [{ problems }] = await editable().edit(chartTo('cc'));

    expect(problems).toEqual([
      { message: 'unknown state "cc". Did you mean "c"?', path: 'states.a.rules[0].to' },
    ]);
  });

  it('does not reach the callback if it is no chart', async () => {
    const { edit, onEdit } = editable();

    const [{ problems }] = await edit({ version: 1 });

    expect(problems).toMatchObject([{ message: '"states" is missing.' }]);
    expect(onEdit).not.toHaveBeenCalled();
  });

  it('changes nothing without a callback', async () => {
    const { first, machine, edit } = editable({ onEdit: undefined });

    const [{ problems }] = await edit(chartTo('c'));
    send(machine, 'go');

    expect(first.report.first.chart).toBeNull();
    expect(problems[0].message).toMatch('does not let "ann" be edited');
    expect(machine.state).toBe('b');
  });

  it('waits for an async callback, and keeps its own error in the game', async () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => undefined);
    onTestFinished(() => logged.mockRestore());
    const saving = gate();
    const { edit, frames } = editable({ onEdit: saving.hook });

    const early = await edit(chartTo('c'));
    await saving.fail(new Error('secret'));

    expect(early).toBeUndefined();
    expect(frames()[0].verdicts[0].problems[0].message).toMatch(/^The game failed to load/);
    expect(logged).toHaveBeenCalledWith(expect.any(String), new Error('secret'));
  });
});
