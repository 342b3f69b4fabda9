import type { Machine } from 'enum-fsm';
import { parseChart } from 'enum-fsm/chart';
import { activePaths } from 'enum-fsm/nest';
import { NEEDS, PASTIMES, STUDIES } from '../../../examples/student/needs';
import { STUDENT_PARTS, createChartedStudent } from '../../../examples/student/student';
import text from '../../../examples/student/student.json?raw';
import { readersOf } from './readers';
import { draw } from './draw';
import { SEED, stateColor } from './figures';
import type { Pen } from './pen';
import type { Scenario } from './types';

const chart = parseChart(text);

const ROOMS = [
  { name: 'recover', places: ['rest', 'eat'] },
  { name: 'study', places: STUDIES },
  { name: 'play', places: PASTIMES },
];

function paintDay({ machine }: { machine: Machine }, pen: Pen): void {
  const active = activePaths(machine).flat();
  const color = stateColor(pen, machine);
  for (const [column, { name, places }] of ROOMS.entries()) {
    const x = 0.6 + column * 9.8;
    const isHere = active.includes(name);
    pen.faded(isHere ? 0.2 : 0.3, () => {
      pen.box({ x, y: 0.6 }, 9.2, 11.8, isHere ? color : pen.ink('line'));
    });
    pen.text(name, { x: x + 4.6, y: 2 }, { size: 13 });
    for (const [row, place] of places.entries()) {
      const spot = { x: x + 1.2, y: 4.8 + row * 2.8 };
      const isDoing = active.includes(place);
      if (isDoing) pen.disc(spot, 0.75 + 0.1 * Math.sin(machine.time * 8), color);
      else pen.ring(spot, 0.5, pen.ink('muted'));
      pen.text(
        place,
        { ...spot, x: x + 5.7 },
        { size: 11, color: pen.ink(isDoing ? 'text' : 'muted') },
      );
    }
  }
  pen.text(active.join(' › '), { x: 15, y: 13.7 }, { size: 12 });
}

export const student: Scenario = {
  title: 'Student',
  hint: 'Eight needs drive three sub-machines.',
  size: { width: 30, height: 15 },
  charts: { student: chart },
  parts: STUDENT_PARTS,
  create() {
    const simulation = createChartedStudent(SEED, chart);
    const { world, actors, definition } = simulation;
    draw.on(definition, '*', paintDay);
    return {
      simulation,
      readers: (machine) => readersOf(STUDENT_PARTS.inputs, machine),
      load(_, next) {
        simulation.load(next);
      },
      gauges: () =>
        NEEDS.map((name) => ({ name, value: world[name], max: 10, text: world[name].toFixed(1) })),
      paint(pen) {
        for (const { machine } of actors) draw(machine, pen);
      },
    };
  },
};
