export type Measure = 'time' | 'garbage' | 'memory';

export const LIBRARIES = [
  'enum-fsm',
  '0.3.0',
  'by-hand',
  'hand-tuned',
  'yuka',
  'typestate',
  'machina',
  'robot3',
  'xstate',
] as const;
export type Library = (typeof LIBRARIES)[number];

export const OURS: readonly Library[] = ['enum-fsm', '0.3.0'];

/** The best figure of a library, in this row or in the one for another work. */
export type Figure = (library: Library, work?: string) => number;

/** Says what is aimed at, what was reached, and whether that is enough. */
export type Target = (figure: Figure) => string;

export interface Row {
  readonly title: string;
  /** The function that sets it up, in each library's file under `subjects/`. */
  readonly work: string;
  /** Our file, if not `enum-fsm`. */
  readonly file?: string;
  readonly measure?: Measure;
  readonly peers?: readonly Library[];
  /** Runs before the checksums are compared and the rounds begin. */
  readonly warmUps?: number;
  readonly targets: readonly Target[];
}

/** Empty if it needs a peer or a row that this run has left out. */
export const verdict = (aim: string, reached: number, isMet: boolean): string =>
  Number.isNaN(reached) ? '' : `${aim}: ${reached.toFixed(2)}, ${isMet ? 'met' : 'MISSED'}`;

const within =
  (factor: number, peer: Library): Target =>
  (figure) => {
    const ratio = figure('enum-fsm') / figure(peer);
    return verdict(`≤ ${factor}× ${peer}`, ratio, ratio <= factor);
  };

const ahead =
  (factor: number, ...peers: Library[]): Target =>
  (figure) => {
    const lead = Math.min(...peers.map((peer) => figure(peer))) / figure('enum-fsm');
    return verdict(`${factor}× faster than ${peers.join(', ')}`, lead, lead >= factor);
  };

const withinOwn =
  (factor: number, work: string, name: string): Target =>
  (figure) => {
    const ratio = figure('enum-fsm') / figure('enum-fsm', work);
    return verdict(`≤ ${factor}× ${name}`, ratio, ratio <= factor);
  };

// Reading the heap's size allocates a little itself: hundredths of a byte per operation.
const atMost =
  (bytes: number): Target =>
  (figure) =>
    verdict(`≤ ${bytes} B`, figure('enum-fsm'), figure('enum-fsm') < bytes + 0.05);

const PEERS = LIBRARIES.filter((library) => !OURS.includes(library));
const LEADS = [ahead(4, 'machina', 'robot3'), ahead(50, 'xstate')];
const KEEPS_PACE = within(1.05, '0.3.0');

export const PLAN: readonly Row[] = [
  {
    title: 'A change',
    work: 'change',
    peers: PEERS,
    targets: [KEEPS_PACE, within(2, 'yuka'), ...LEADS],
  },
  {
    title: 'A tick, of 10,000',
    work: 'tick',
    peers: PEERS.filter((peer) => peer !== 'typestate'), // It has no tick.
    targets: [KEEPS_PACE, within(2.5, 'by-hand'), ...LEADS],
  },
  { title: 'A tick, of 1,000,000', work: 'million', targets: [] },
  { title: 'Garbage per tick', work: 'idle', measure: 'garbage', targets: [atMost(0)] },
  {
    title: 'Memory per machine',
    work: 'spawn',
    measure: 'memory',
    warmUps: 5,
    targets: [atMost(256)],
  },
  {
    title: 'Making an inline machine',
    work: 'make',
    file: 'making',
    peers: ['yuka', 'machina'],
    targets: [within(3, 'yuka'), ahead(2, 'machina')],
  },
  {
    title: 'The same: memory',
    work: 'makeKept',
    file: 'making',
    measure: 'memory',
    warmUps: 2,
    targets: [atMost(3600)],
  },
  {
    title: 'The same, with rules',
    work: 'makeRuled',
    file: 'making',
    warmUps: 10,
    targets: [ahead(5, '0.3.0')],
  },
  {
    title: 'A change, beside 7 other kinds',
    work: 'changeInCompany',
    file: 'company',
    targets: [],
  },
  {
    title: 'A tick, beside 7 other kinds',
    work: 'tickInCompany',
    file: 'company',
    targets: [],
  },
  { title: 'Rules: a tick', work: 'ruled', file: 'extras', targets: [KEEPS_PACE] },
  {
    title: 'Rules: garbage',
    work: 'ruledIdle',
    file: 'extras',
    measure: 'garbage',
    targets: [atMost(0)],
  },
  {
    title: 'An event',
    work: 'event',
    file: 'extras',
    peers: ['machina', 'robot3', 'xstate'],
    targets: [ahead(3, 'machina', 'robot3'), ahead(25, 'xstate')],
  },
  {
    title: 'Tree of 3 levels: a tick',
    work: 'tree',
    file: 'extras',
    peers: ['xstate'],
    targets: [ahead(20, 'xstate')],
  },
  {
    title: 'Tree: garbage',
    work: 'treeIdle',
    file: 'extras',
    measure: 'garbage',
    targets: [atMost(0)],
  },
  { title: '8 strategies: a tick', work: 'strategy', file: 'extras', targets: [] },
  {
    title: 'Strategies: garbage',
    work: 'strategyIdle',
    file: 'extras',
    measure: 'garbage',
    targets: [atMost(0)],
  },
  {
    title: 'The same, fractional scores',
    work: 'strategyFractions',
    file: 'extras',
    measure: 'garbage',
    targets: [],
  },
  {
    title: 'Save and restore a tree',
    work: 'snapshot',
    file: 'extras',
    peers: ['xstate'],
    targets: [ahead(10, 'xstate')],
  },
  {
    title: 'Waiting on after: a tick',
    work: 'waitingOnAfter',
    file: 'scripts',
    targets: [],
  },
  {
    title: 'Waiting in a sequence: a tick',
    work: 'waitingInSequence',
    file: 'scripts',
    targets: [withinOwn(1.5, 'waitingOnAfter', 'after')],
  },
  {
    title: 'Sequence: garbage',
    work: 'waitingInSequenceIdle',
    file: 'scripts',
    measure: 'garbage',
    targets: [atMost(0)],
  },
  {
    title: 'A delegate call',
    work: 'delegated',
    file: 'scripts',
    targets: [withinOwn(1.5, 'tick', 'a tick')],
  },
  {
    title: 'Delegate: garbage',
    work: 'delegatedIdle',
    file: 'scripts',
    measure: 'garbage',
    targets: [atMost(0)],
  },
  { title: 'Guards in code: a tick', work: 'guardsInCode', file: 'charts', targets: [] },
  {
    title: 'Guards from a table: a tick',
    work: 'guardsFromTable',
    file: 'charts',
    targets: [withinOwn(1.5, 'guardsInCode', 'in code')],
  },
  {
    title: 'Guards: garbage',
    work: 'guardsIdle',
    file: 'charts',
    measure: 'garbage',
    targets: [atMost(0)],
  },
  {
    title: 'Load 2,000 states: a state',
    work: 'loadSmall',
    file: 'charts',
    warmUps: 10,
    targets: [],
  },
  {
    title: 'Load 20,000 states: a state',
    work: 'loadLarge',
    file: 'charts',
    warmUps: 3,
    targets: [withinOwn(1.5, 'loadSmall', 'of 2,000')],
  },
  {
    title: 'A frame of 1,000 machines',
    work: 'frame',
    file: 'connected',
    targets: [],
  },
  {
    title: 'The same, connected',
    work: 'frameConnected',
    file: 'connected',
    targets: [withinOwn(1.05, 'frame', 'unconnected')],
  },
];
