import { edgeCells, targetCells, type CellFile } from '../cell.js';

export const imports = { 'enum-fsm': ['during'] };

export const cells: CellFile['cells'] = (shape) => {
  const { from, to, data, stray, hasData } = shape;
  const call = (states: string, begin: string) => `during(definition, ${states}, ${begin})`;
  const inBegin = (args: string) => call(from, `({ go }) => { go(${args}); }`);
  const inUpdate = (args: string) =>
    call(`[${from}]`, `() => ({ update: ({ go }) => go(${args}) })`);
  const twins = (states: string, accepted: string, rejected: string) => ({
    accepted: call(states, accepted),
    rejected: call(states, rejected),
  });
  const scope = '({ machine, context, state, data, from, signal }) => {}';
  return [
    ...targetCells(shape, inBegin),
    ...edgeCells(shape, inBegin),
    ...targetCells(shape, inUpdate),
    ...edgeCells(shape, inUpdate),
    { accepted: `during(fsm, ${to}, () => {})`, rejected: `during(machine, ${to}, () => {})` },
    { accepted: call(to, '() => {}'), rejected: call(stray, '() => {}') },
    { accepted: call(`[${to}]`, '() => {}'), rejected: call(`[${to}, ${stray}]`, '() => {}') },
    ...[to, `[${to}]`].flatMap((states) => [
      twins(states, '() => {}', 'async () => {}'),
      twins(states, '() => async () => {}', 'async () => () => {}'),
      twins(states, '() => ({ async exit() {} })', 'async () => ({ exit() {} })'),
      twins(states, '() => ({ update() {} })', '() => ({ enter() {} })'),
      twins(states, '() => ({ to }) => to', '() => ({ go }) => go'),
      twins(
        states,
        '({ context }) => { if (context.hp) return () => {}; }',
        '({ context }) => context.hp',
      ),
      hasData && twins(states, '({ data }) => () => data.url', '({ data }) => () => data.uri'),
    ]),
    // The first visit dies while a stay in several states goes on.
    ...[`[${from}]`, "'*'", '{ except: [] }'].flatMap((states) => [
      twins(states, scope, `({ go }) => { go(${to + data}); }`),
      twins(states, '() => ({ update: ({ time }) => time })', '({ time }) => {}'),
    ]),
  ];
};
