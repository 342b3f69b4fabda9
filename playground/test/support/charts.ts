import { roll } from '../../../examples/shared/random';

/** 60 states in a ring, with 40 more rules across it. */
export function sixtyStates() {
  const dice = { seed: 5 };
  const anyState = () => Math.floor(roll(dice, 0, 60));
  const states = Object.fromEntries(
    Array.from({ length: 60 }, (_, index) => [
      `room${index}`,
      { rules: [{ event: 'next', to: `room${(index + 1) % 60}` }] as object[] },
    ]),
  );
  for (let rule = 0; rule < 40; rule++)
    states[`room${anyState()}`].rules.push({
      when: `noise > ${rule + 1}`,
      to: `room${anyState()}`,
    });
  return states;
}

/** A sub-machine that goes back and forth between two states on one event. */
export function seesaw(first: string, second: string, event: string) {
  return {
    initial: first,
    states: {
      [first]: { rules: [{ event, to: second }] },
      [second]: { rules: [{ event, to: first }] },
    },
  };
}
