export type Measure = 'time' | 'garbage' | 'memory';

export const LIBRARIES = [
  'enum-fsm',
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

export interface Target {
  readonly text: string;
  isMet(figure: Figure): boolean;
}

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

const within = (factor: number, peer: Library): Target => ({
  text: `≤ ${factor}× ${peer}`,
  isMet: (figure) => figure('enum-fsm') <= factor * figure(peer),
});

const ahead = (factor: number, ...peers: Library[]): Target => ({
  text: `${factor}× faster than ${peers.join(', ')}`,
  isMet: (figure) => peers.every((peer) => figure('enum-fsm') * factor <= figure(peer)),
});

const withinOwn = (factor: number, work: string, name: string): Target => ({
  text: `≤ ${factor}× ${name}`,
  isMet: (figure) => figure('enum-fsm') <= factor * figure('enum-fsm', work),
});

const atMost = (bytes: number): Target => ({
  text: `≤ ${bytes} B`,
  // Reading the heap's size allocates a little itself: hundredths of a byte per operation.
  isMet: (figure) => figure('enum-fsm') < bytes + 0.05,
});

const ALL = LIBRARIES.slice(1);
const LEADS = [ahead(4, 'machina', 'robot3'), ahead(50, 'xstate')];

export const PLAN: readonly Row[] = [
  { title: 'A change', work: 'change', peers: ALL, targets: [within(2, 'yuka'), ...LEADS] },
  {
    title: 'A tick, of 10,000',
    work: 'tick',
    peers: ALL,
    targets: [within(2.5, 'by-hand'), ...LEADS],
  },
  { title: 'A tick, of 1,000,000', work: 'million', targets: [] },
  { title: 'Garbage per tick', work: 'idle', measure: 'garbage', targets: [atMost(0)] },
  {
    title: 'Memory per machine',
    work: 'spawn',
    measure: 'memory',
    warmUps: 5,
    targets: [atMost(300)],
  },
  { title: 'Rules: a tick', work: 'ruled', file: 'extras', targets: [] },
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
];
