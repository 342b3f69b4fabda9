/** The kinds of misuse. Later versions may add to them. */
export type FSMErrorCode =
  | 'unknown-state'
  | 'invalid-hook'
  | 'invalid-time'
  | 'invalid-argument'
  | 'invalid-nesting'
  | 'invalid-snapshot'
  | 'no-initial'
  | 'nested-update'
  | 'async-guard'
  | 'loop';

/** A mistake in how a machine is used. Its message names the machine, the fault and the remedy. */
export class FSMError extends Error {
  override readonly name = 'FSMError';

  constructor(
    /** The kind of mistake, for programs. */
    readonly code: FSMErrorCode,
    message: string,
  ) {
    super(message);
  }
}

const LONGEST = 200;

/** A value as a message shows it, so that `"0"` and `0` can be told apart. */
export function quote(value: unknown): string {
  if (value && typeof value === 'object') return 'an object';
  return typeof value === 'string' ? `"${brief(value)}"` : brief(String(value));
}

/** A user's text as a part of one short line. */
export function brief(text: string): string {
  return (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text).replace(/\s/g, ' ');
}

/** Ends a message about a value that is not the library's, with the cause that is hardest to see. */
export function butGot(value: unknown): string {
  return value && typeof value === 'object'
    ? 'but got another object. It may be from a second copy of enum-fsm.'
    : `but got ${quote(value)}.`;
}

/** For an argument, or the `this` of a method, that is not one of the library's objects. */
export function wrongKind(value: unknown, wanted: string): FSMError {
  return new FSMError(
    'invalid-argument',
    `expected ${wanted}, ${butGot(value)} Call a method on its machine.`,
  );
}
