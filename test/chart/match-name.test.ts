import { describe, expect, it } from 'vitest';
import { matchName } from 'enum-fsm/chart';

describe('matchName', () => {
  it('prefers the exact name', () => {
    expect(matchName('idle', ['Idle', 'idle'])).toBe('idle');
  });

  it.each(['IDLE', 'idleState', 'IdleTrigger', 'Ｉｄｌｅ', ' idle '])(
    'finds Idle by %j',
    (name) => {
      expect(matchName(name, ['Dead', 'Idle'])).toBe('Idle');
    },
  );

  it('finds nothing for a misspelt name', () => {
    expect(matchName('Idel', ['Idle'])).toBeUndefined();
  });

  it('finds nothing where two names would do', () => {
    expect(matchName('IDLE', ['Idle', 'idle'])).toBeUndefined();
  });
});
