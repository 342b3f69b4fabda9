import type { Node } from '../../seam/index.js';
import {
  Place,
  placesOf,
  scriptsOf,
  setPlaces,
  shapeOf,
  type Script,
} from '../../sequence/internal.js';
import { Fault, amount, flag, is, list, object, or, type Check } from '../checks.js';
import type { Keeper } from '../keeper.js';

const checkSequence: Check = (value, scope, _all, index) => {
  const script = scriptsOf(scope.node as Node)[index as number];
  if (!script) throw new Fault('is a sequence that this machine does not have');
  const { length } = script.steps;
  object({
    shape: is(
      `"${shapeOf(script)}", as the steps of this machine's sequence are`,
      (shape) => shape === shapeOf(script),
    ),
    step: is(
      `a whole number from 0 to ${length}`,
      (step) => step === length || (typeof step === 'number' && step in script.steps),
    ),
    since: amount,
    duration: or(null, amount),
    waiting: flag,
    rounds: list(or(null, amount)),
  })(value, scope);
};

export const sequence: Keeper = {
  declares: (node) => scriptsOf(node).length,
  visit: {
    capture(visit) {
      const places = placesOf(visit).filter(({ script }) => !script.isDropped);
      const sequences = places.map(
        ({ script, step, since, duration = null, isWaiting, rounds }) => ({
          shape: shapeOf(script),
          step,
          since,
          duration,
          waiting: isWaiting,
          rounds: rounds.map((left) => (left === Infinity ? null : left)),
        }),
      );
      return sequences.length ? { sequences } : undefined;
    },
    checks: { sequences: or(undefined, list(checkSequence)) },
    rebuild(visit, { sequences = [] }) {
      const places = sequences.map((saved, index) => {
        const place = new Place(scriptsOf(visit.node)[index] as Script, saved.since);
        place.step = saved.step;
        place.duration = saved.duration ?? undefined;
        place.isWaiting = saved.waiting;
        place.rounds = saved.rounds.map((left) => left ?? Infinity);
        return place;
      });
      setPlaces(visit, places);
    },
  },
};
