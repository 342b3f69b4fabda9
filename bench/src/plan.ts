export type Measure = 'time' | 'garbage' | 'memory';

export const LIBRARIES = [
  'enum-fsm',
  '0.1.0',
  'by-hand',
  'hand-tuned',
  'yuka',
  'typestate',
  'machina',
  'robot3',
  'xstate',
] as const;
export type Library = (typeof LIBRARIES)[number];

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
  /** 0.1.0 cannot do it. Every other row is measured there too. */
  readonly isNew?: true;
  readonly peers?: readonly Library[];
  /** Runs before the checksums are compared and the rounds begin. */
  readonly warmUps?: number;
  readonly targets: readonly Target[];
}

const verdict = (aim: string, reached: number, isMet: boolean): string =>
  `${aim}: ${reached.toFixed(2)}, ${isMet ? 'met' : 'MISSED'}`;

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

const PEERS = LIBRARIES.slice(2);
const LEADS = [ahead(4, 'machina', 'robot3'), ahead(50, 'xstate')];
const NO_SLOWER = within(1, '0.1.0');

export const PLAN: readonly Row[] = [
  {
    title: 'A change',
    work: 'change',
    peers: PEERS,
    targets: [within(0.8, '0.1.0'), within(2, 'yuka'), ...LEADS],
  },
  {
    title: 'A tick, of 10,000',
    work: 'tick',
    peers: PEERS.filter((peer) => peer !== 'typestate'), // It has no tick.
    targets: [within(0.85, '0.1.0'), within(2.5, 'by-hand'), ...LEADS],
  },
  { title: 'A tick, of 1,000,000', work: 'million', targets: [NO_SLOWER] },
  { title: 'Garbage per tick', work: 'idle', measure: 'garbage', targets: [atMost(0)] },
  {
    title: 'Memory per machine',
    work: 'spawn',
    measure: 'memory',
    warmUps: 5,
    targets: [atMost(256)],
  },
  {
    title: 'A change, beside 7 other kinds',
    work: 'changeInCompany',
    file: 'company',
    targets: [NO_SLOWER],
  },
  {
    title: 'A tick, beside 7 other kinds',
    work: 'tickInCompany',
    file: 'company',
    targets: [NO_SLOWER],
  },
  { title: 'Rules: a tick', work: 'ruled', file: 'extras', targets: [within(0.8, '0.1.0')] },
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
    targets: [NO_SLOWER, ahead(3, 'machina', 'robot3'), ahead(25, 'xstate')],
  },
  {
    title: 'Tree of 3 levels: a tick',
    work: 'tree',
    file: 'extras',
    peers: ['xstate'],
    targets: [NO_SLOWER, ahead(20, 'xstate')],
  },
  {
    title: 'Tree: garbage',
    work: 'treeIdle',
    file: 'extras',
    measure: 'garbage',
    targets: [atMost(0)],
  },
  { title: '8 strategies: a tick', work: 'strategy', file: 'extras', targets: [NO_SLOWER] },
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
    targets: [NO_SLOWER, ahead(10, 'xstate')],
  },
  {
    title: 'Waiting on after: a tick',
    work: 'waitingOnAfter',
    file: 'scripts',
    isNew: true,
    targets: [],
  },
  {
    title: 'Waiting in a sequence: a tick',
    work: 'waitingInSequence',
    file: 'scripts',
    isNew: true,
    targets: [withinOwn(1.5, 'waitingOnAfter', 'after')],
  },
  {
    title: 'Sequence: garbage',
    work: 'waitingInSequenceIdle',
    file: 'scripts',
    measure: 'garbage',
    isNew: true,
    targets: [atMost(0)],
  },
  {
    title: 'A delegate call',
    work: 'delegated',
    file: 'scripts',
    isNew: true,
    targets: [withinOwn(1.5, 'tick', 'a tick')],
  },
  {
    title: 'Delegate: garbage',
    work: 'delegatedIdle',
    file: 'scripts',
    measure: 'garbage',
    isNew: true,
    targets: [atMost(0)],
  },
  { title: 'Guards in code: a tick', work: 'guardsInCode', file: 'charts', targets: [NO_SLOWER] },
  {
    title: 'Guards from a table: a tick',
    work: 'guardsFromTable',
    file: 'charts',
    targets: [NO_SLOWER, withinOwn(1.5, 'guardsInCode', 'in code')],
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
    targets: [NO_SLOWER],
  },
  {
    title: 'Load 20,000 states: a state',
    work: 'loadLarge',
    file: 'charts',
    warmUps: 3,
    targets: [NO_SLOWER, withinOwn(1.5, 'loadSmall', 'of 2,000')],
  },
  {
    title: 'A frame of 1,000 machines',
    work: 'frame',
    file: 'connected',
    isNew: true,
    targets: [],
  },
  {
    title: 'The same, connected',
    work: 'frameConnected',
    file: 'connected',
    isNew: true,
    targets: [withinOwn(1.05, 'frame', 'unconnected')],
  },
];
