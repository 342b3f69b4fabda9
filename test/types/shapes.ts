// The machines of the matrix: every kind of state, in every number, with and without data and edges.

/** How one kind of state is declared and written. */
interface Kind {
  name: string;
  declare: (names: string[]) => string;
  spell: (name: string) => string;
  /** A value that looks like a state, and is none. */
  stray: string;
}

const member = (name: string) => `State.${name}`;

export const KINDS: Kind[] = [
  {
    name: 'union',
    declare: (names) => `type State = ${names.map((name) => `'${name}'`).join(' | ')};`,
    spell: (name) => `'${name}'`,
    stray: "'Stray'",
  },
  {
    name: 'string-enum',
    declare: (names) => `enum State { ${names.map((name) => `${name} = '${name}'`).join(', ')} }`,
    spell: member,
    stray: "'Goal'",
  },
  {
    name: 'numeric-enum',
    declare: (names) => `enum State { ${names.join(', ')} }`,
    spell: member,
    stray: '99',
  },
  {
    name: 'const-enum',
    declare: (names) => `const enum State { ${names.join(', ')} }`,
    spell: member,
    stray: '99',
  },
];

/** Calls lead from the first state to `Goal`. No table has an edge from there to `Far`. */
const SIZES = [
  { states: ['Goal'], rows: [['Goal']] },
  { states: ['Home', 'Goal'], rows: [['Goal']] },
  {
    states: ['Home', 'Goal', 'Side', 'Back', 'Far'],
    rows: [['Goal'], ['Goal', 'Side'], ['Goal', 'Side', 'Back']],
  },
];

/** A machine has as many of these as it has states, so one, two or many. */
const EVENTS = ['load: Load', 'ping: void', 'count: number', 'quit: void', 'say: string'];

/**
 * One machine of the matrix. Its members are source text, for cells to put into their calls.
 * The program declares `State`, `Declared` (its `Types`), `fsm`, `definition`, `machine` (a spawn),
 * and `load`, the payload of the event `'load'`.
 */
export interface Shape {
  name: string;
  declarations: string;
  /** Every state. The first is `from`. */
  states: string[];
  /** Where calls start from. In a machine of one state, that is `to`. */
  from: string;
  /** A state that `from` has an edge to. With `hasData`, it needs a `Load`. */
  to: string;
  /** What follows `to` in a right call: `, load` or nothing. */
  data: string;
  /** Not a state. */
  stray: string;
  /** A state that takes no data and that `from` has an edge to, if there is one. */
  plain: string | undefined;
  /** A state that takes no data and that `allow` closes to `from`, if there is one. */
  closed: string | undefined;
  /** An event without a payload, if there is one. */
  silentEvent: string | undefined;
  hasData: boolean;
}

function tableOf({ spell }: Kind, states: string[], row: string[]): string {
  const rows = states.map(
    (state, index) => `[${spell(state)}]: [${index === 0 ? row.map(spell).join(', ') : ''}]`,
  );
  return `.allow({ ${rows.join(', ')} })`;
}

function shapeOf(kind: Kind, states: string[], row: string[] | undefined, hasData: boolean): Shape {
  const { spell } = kind;
  const allow = row ? tableOf(kind, states, row) : '';
  const plain = (row ?? states.slice(1)).find((state) => !hasData || state !== 'Goal');
  const edges = row ? `${row.length}-targets` : 'no-table';
  return {
    name: `${kind.name}-${states.length}-states-${edges}-${hasData ? 'data' : 'no-data'}`,
    declarations: `export ${kind.declare(states)}
export interface Load { url: string }
export interface Declared {
  context: { hp: number };
  ${hasData ? `data: { [${spell('Goal')}]: Load };` : ''}
  events: { ${EVENTS.slice(0, states.length).join('; ')} };
}
declare const load: Load;
export const fsm = createFSM<State, Declared>({ context: { hp: 1 } })${allow};
export const definition = defineFSM<State, Declared>()${allow};
export const machine = definition.spawn({ hp: 1 });`,
    states: states.map(spell),
    from: spell(states[0] as string),
    to: spell('Goal'),
    data: hasData ? ', load' : '',
    stray: kind.stray,
    plain: plain && spell(plain),
    closed: row && states.includes('Far') ? spell('Far') : undefined,
    silentEvent: states.length > 1 ? "'ping'" : undefined,
    hasData,
  };
}

export const SHAPES: Shape[] = KINDS.flatMap((kind) =>
  SIZES.flatMap(({ states, rows }) =>
    [undefined, ...rows].flatMap((row) =>
      [true, false].map((hasData) => shapeOf(kind, states, row, hasData)),
    ),
  ),
);
