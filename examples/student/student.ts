import { defineFSM, type Definition, type StateId } from 'enum-fsm';
import { loadChart, type Chart, type Parts } from 'enum-fsm/chart';
import type { Simulation } from '../shared/simulation.js';
import { student } from './in-code.js';
import { ACTIVITIES, NEEDS, doing, live, makeStudent, type Student } from './needs.js';

interface Types {
  context: Student;
}

/** Each of the eight values is an input, and each activity an action. */
export const STUDENT_PARTS: Parts<Types> = {
  inputs: Object.fromEntries(NEEDS.map((need) => [need, ({ context }: Types) => context[need]])),
  actions: {
    live,
    ...Object.fromEntries(ACTIVITIES.map((activity) => [activity, doing(activity)])),
  },
};

export interface ChartedStudent extends Simulation<Student> {
  readonly definition: Definition<string, Types>;
  load(chart: Chart): void;
}

function simulate(
  definition: Pick<Definition<StateId, Types>, 'spawn'>,
  seed: number,
): Simulation<Student> {
  const world = makeStudent(seed);
  const machine = definition.spawn(world);
  return { world, actors: [{ name: 'student', machine }], step: machine.update.bind(machine) };
}

export function createStudent(seed: number): Simulation<Student> {
  return simulate(student, seed);
}

/** The same student, with its machine from a chart. */
export function createChartedStudent(seed: number, chart: Chart): ChartedStudent {
  const definition = defineFSM<string, Types>({ name: 'student' });
  const load = (next: Chart): void => {
    loadChart(definition, next, STUDENT_PARTS);
  };
  load(chart);
  return { ...simulate(definition, seed), definition, load };
}
