// States in a file of their own, typed by the machine that imports them.
import type { HooksOf, VisitOf } from 'enum-fsm';
import { State, type player } from './own-file-machine.js';

export const dash: HooksOf<typeof player, State.Dash> = {
  update({ go }) {
    go(State.Idle);
    // @ts-expect-error -- not in the row of `Dash`
    go(State.Hurt, 1);
  },
};

export const hurt = {
  enter({ context, data }) {
    context.hp -= data;
  },
} satisfies HooksOf<typeof player, State.Hurt>;

export function steer({ context, go }: VisitOf<typeof player>) {
  if (context.hp <= 0) go(State.Dead);
  // @ts-expect-error -- `Hurt` has no edge to it
  go(State.Dash);
}

export const goOf = (visit: VisitOf<typeof player, State.Idle>) => ({ ...visit });
