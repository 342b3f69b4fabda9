import { edgeCells, targetCells, type CellFile } from '../cell.js';

export const imports = { 'enum-fsm': ['type HooksOf', 'type VisitOf'] };

export const cells: CellFile['cells'] = (shape) => {
  const { from, to, stray, hasData } = shape;
  const inHook = (args: string) =>
    `fsm.on(${from}, ({ go }: VisitOf<typeof fsm, ${from}>) => go(${args}))`;
  const inHooks = (args: string) =>
    `{ const hooks: HooksOf<typeof definition, ${from}> = { update: ({ go }) => go(${args}) }; definition.on(${from}, hooks); }`;
  const reading = (type: string, member: string) =>
    `((visit: VisitOf<${type}>) => visit.${member})`;
  return [
    ...[inHook, inHooks].flatMap((call) => [
      ...targetCells(shape, call),
      ...edgeCells(shape, call),
    ]),
    ...['fsm', 'definition', 'machine'].flatMap((subject) => [
      {
        accepted: `fsm.on('*', ${reading(`typeof ${subject}`, 'context.hp')})`,
        rejected: reading(`typeof ${subject}`, 'context.mana'),
      },
      hasData && {
        accepted: reading(`typeof ${subject}, ${to}`, 'data.url'),
        rejected: reading(`typeof ${subject}, ${to}`, 'data.uri'),
      },
    ]),
    {
      accepted: `fsm.on(${to}, ${reading('typeof fsm', 'time')})`,
      rejected: reading(`typeof fsm, ${stray}`, 'time'),
    },
    {
      accepted: `({}) satisfies HooksOf<typeof fsm, ${to}>`,
      rejected: `({}) satisfies HooksOf<typeof fsm, ${stray}>`,
    },
    {
      accepted: reading('typeof fsm', 'time'),
      rejected: reading('State', 'time'),
    },
    from !== to && {
      accepted: `fsm.on(${to}, {} as HooksOf<typeof fsm, ${to}>)`,
      rejected: `fsm.on(${from}, {} as HooksOf<typeof fsm, ${to}>)`,
    },
  ];
};
