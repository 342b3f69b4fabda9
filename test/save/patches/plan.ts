// Random programs as plain data. Every part has an `id` that no patch changes and that the library
// never sees, so a test can tell whose progress is whose.

const NAMES = ['A', 'B', 'C', 'D', 'E'];
const DEEPEST = 2;

export const LONGEST_DELAY = 12;

/** What the library can recognise a part by. */
const MARKS = {
  timers: ({ label, to, delay }) => label ?? `${to} ${delay}`,
  tasks: ({ to }) => to,
  sequences: ({ waits, to }) => `${waits} ${to}`,
  regions: ({ label, initial, states }) => label ?? states.find(({ id }) => id === initial).name,
  hooks: ({ id }) => id,
};

/** Whether something other than its code tells a part from each of the others. */
export const standsOut = (kind, part, others) =>
  others.every((other) => MARKS[kind](other) !== MARKS[kind](part));

export const machinesOf = (plan) => [
  plan,
  ...plan.states.flatMap(({ regions }) => regions.flatMap(machinesOf)),
];

/** Makes the parts of one program, and those that its patches add. */
export function makePlanner(dice) {
  let count = 0;
  const newId = (kind) => `${kind}${++count}`;
  const upTo = (most) => 1 + Math.floor(dice.next() * most);
  const target = (plan, state) => dice.pick(plan.states.filter((other) => other !== state)).id;

  const makers = {
    timers: (plan, state) => ({
      id: newId('timer'),
      label: dice.chance(0.4) ? newId('label') : undefined,
      to: dice.chance(0.35) ? target(plan, state) : undefined,
      delay: dice.chance(0.3) ? 'drawn' : upTo(dice.pick([3, LONGEST_DELAY])),
    }),
    hooks: () => ({ id: newId('hook'), kind: dice.pick(['sync', 'sync', 'async', 'during']) }),
    tasks: (plan, state) => ({ id: newId('task'), to: target(plan, state) }),
    sequences: (plan, state) => ({
      id: newId('sequence'),
      waits: [upTo(6), ...dice.times(1, () => upTo(6))],
      to: dice.chance(0.25) ? target(plan, state) : undefined,
    }),
    regions: (plan) => machine(plan.depth + 1),
  };

  /** A part that differs from all of the state's own, if a few tries find one. */
  function part(kind, plan, state) {
    for (let tries = 0; tries < 5; tries++) {
      const made = makers[kind](plan, state);
      if (standsOut(kind, made, state[kind])) return made;
    }
    return undefined;
  }

  const bareState = (name) => ({
    id: newId('state'),
    name,
    cooldown: dice.chance(0.4) ? upTo(LONGEST_DELAY) : undefined,
    tasksFirst: dice.chance(0.5),
    timers: [],
    hooks: [],
    tasks: [],
    sequences: [],
    regions: [],
  });

  function fill(plan, state) {
    const most = { timers: 4, hooks: 3, tasks: 2, sequences: 2, regions: DEEPEST - plan.depth };
    for (const kind of Object.keys(most)) {
      dice.times(most[kind], () => {
        const made = part(kind, plan, state);
        if (made) state[kind].push(made);
      });
    }
    return state;
  }

  function machine(depth) {
    const plan = {
      id: newId('machine'),
      depth,
      label: dice.chance(0.5) ? newId('name') : undefined,
      style: dice.pick(['strings', 'listed strings', 'numbers']),
      history: dice.pick([false, false, true, 'deep']),
      states: NAMES.slice(0, 2 + upTo(depth ? 1 : 2)).map(bareState),
    };
    plan.initial = dice.pick(plan.states).id;
    for (const state of plan.states) fill(plan, state);
    return plan;
  }

  return {
    newId,
    upTo,
    target,
    part,
    program: () => machine(0),
    state: (plan) => fill(plan, bareState(newId('New'))),
  };
}
