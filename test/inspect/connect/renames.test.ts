import { defineFSM } from 'enum-fsm';
import { loadChart } from 'enum-fsm/chart';
import { activePaths } from 'enum-fsm/nest';
import { send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { expect, it, vi } from 'vitest';
import { watching } from './windows.js';

const pair = (first, second, inside = {}) => ({
  initial: first,
  states: { [first]: { rules: [{ event: `leave ${first}`, to: second }] }, [second]: inside },
});
const chartOf = (...args) => ({ version: 1, ...pair(...args) });
const rename = (from, to, within = []) => ({ within, from, to });

function game(chart, afterLoading = () => undefined) {
  const doors = defineFSM();
  loadChart(doors, chart);
  const [door, unlisted] = [doors.spawn().start(), doors.spawn().start()];
  const onEdit = (edited) => {
    loadChart(doors, edited);
    return afterLoading(door);
  };
  const { say, frames } = watching({ door: { machine: door, chart, onEdit } });
  for (const machine of [door, unlisted]) send(machine, 'leave shut');
  async function edit(edited, renames) {
    say({ type: 'edit', id: 0, name: 'door', text: JSON.stringify(edited), renames });
    await vi.waitUntil(() => frames().some(({ verdicts }) => verdicts), { interval: 1 });
  }
  return { doors, door, unlisted, edit };
}

it('leads every machine of the definition to the new name, where its timer runs on', async () => {
  const timed = { rules: [{ after: 3, to: 'shut' }] };
  const { door, unlisted, edit } = game(chartOf('shut', 'open', timed));
  door.update(2);

  await edit(chartOf('shut', 'ajar', timed), [rename('open', 'ajar')]);
  door.update(0.5);
  unlisted.update(0.5);

  expect([door.state, door.time, unlisted.state]).toEqual(['ajar', 2.5, 'ajar']);
  door.update(0.6);
  expect(door.state).toBe('shut');
});

it('follows a rename although the machine is updated before onEdit has ended', async () => {
  const { door, edit } = game(chartOf('shut', 'open'), async (machine) => machine.update(1));

  await edit(chartOf('shut', 'ajar'), [rename('open', 'ajar')]);

  expect(door.state).toBe('ajar');
});

it('follows several renames between two updates', async () => {
  const { door, edit } = game(chartOf('shut', 'open'));

  await edit(chartOf('shut', 'ajar'), [rename('open', 'ajar')]);
  await edit(chartOf('shut', 'wide'), [rename('ajar', 'wide')]);
  door.update(1);

  expect(door.state).toBe('wide');
});

it.each([
  { parent: 'ajar', child: 'b', renames: [rename('open', 'ajar')] },
  { parent: 'open', child: 'e', renames: [rename('b', 'e', [{ state: 'open', region: 0 }])] },
  {
    parent: 'ajar',
    child: 'e',
    renames: [rename('open', 'ajar'), rename('b', 'e', [{ state: 'open', region: 0 }])],
  },
])('keeps each region in its state, as $parent/$child, also in a snapshot', async (names) => {
  const { parent, child, renames } = names;
  const tree = (outer, inner) =>
    chartOf('shut', outer, { children: [pair('a', inner), pair('c', 'd')] });
  const { doors, door, edit } = game(tree('open', 'b'));
  send(door, 'leave a');
  send(door, 'leave c');

  await edit(tree(parent, child), renames);
  door.update(1);
  const copy = doors.spawn();
  restore(copy, save(door));

  const expected = [
    [parent, child],
    [parent, 'd'],
  ];
  expect([activePaths(door), activePaths(copy)]).toEqual([expected, expected]);
});

it('forgets the rename of an edit that was refused', async () => {
  const { door, edit } = game(chartOf('shut', 'open'));
  const faulty = { rules: [{ when: 'unknown', to: 'shut' }] };

  await edit(chartOf('shut', 'ajar', faulty), [rename('open', 'ajar')]);
  await edit(chartOf('shut', 'ajar'), []);
  door.update(1);

  expect(door.state).toBe('shut');
});

it.each([[undefined], ['open'], [[null, { from: 'open' }]], [[rename('open', 'nowhere')]]])(
  'loads a chart whose renames are %j, as a reload does',
  async (renames) => {
    const { door, edit } = game(chartOf('shut', 'open'));

    await edit(chartOf('shut', 'ajar'), renames);
    door.update(1);

    expect(door.state).toBe('shut');
    expect(door.go('ajar')).toBe(true);
  },
);
