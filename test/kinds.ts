enum Numeric {
  Idle,
  Jump,
  Fall,
  Dead,
}
enum Worded {
  Idle = 'idle',
  Jump = 'jump',
  Fall = 'fall',
  Dead = 'dead',
}
const enum Inlined {
  Idle,
  Jump,
  Fall,
  Dead,
}

/** The same four states as each kind of type, with the options that suit it. */
export const KINDS = [
  { kind: 'strings', Idle: 'idle', Jump: 'jump', Fall: 'fall', Dead: 'dead', options: {} },
  { kind: 'a numeric enum', ...Numeric, options: { states: Numeric } },
  { kind: 'a string enum', ...Worded, options: { states: Worded } },
  {
    kind: 'a const enum',
    Idle: Inlined.Idle,
    Jump: Inlined.Jump,
    Fall: Inlined.Fall,
    Dead: Inlined.Dead,
    options: {},
  },
];

/** The kinds that can be saved, as their states have names. */
export const NAMED_KINDS = KINDS.slice(0, 3);
