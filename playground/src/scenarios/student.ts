import type { Machine } from 'enum-fsm';
import { parseChart } from 'enum-fsm/chart';
import { activePaths } from 'enum-fsm/nest';
import { NEEDS } from '../../../examples/student/needs';
import { STUDENT_PARTS, createChartedStudent } from '../../../examples/student/student';
import text from '../../../examples/student/student.json?raw';
import { stateNames, type ChartMachine } from '../chart/path';
import { readersOf } from './readers';
import { draw } from './draw';
import { SEED, stateColor } from './figures';
import type { Pen } from './pen';
import type { Scenario } from './types';

const chart = parseChart(text);

interface Room {
  name: string;
  places: string[];
}

const MARGIN = 0.6;

/** A room for each state of the chart, with a place for each state inside it that is not final. */
function roomsOf(top: ChartMachine): Room[] {
  return stateNames(top).map((name) => ({
    name,
    places: (top.states[name]?.children ?? []).flatMap((child) =>
      stateNames(child).filter((place) => !child.final?.includes(place)),
    ),
  }));
}

function paintDay(pen: Pen, machine: Machine, rooms: Room[]): void {
  const paths = activePaths(machine);
  const color = stateColor(pen, machine);
  const pitch = (30 - MARGIN) / rooms.length;
  const width = Math.max(pitch - MARGIN, pitch / 2);
  for (const [column, { name, places }] of rooms.entries()) {
    const x = MARGIN + column * pitch;
    const isHere = machine.state === name;
    pen.faded(isHere ? 0.2 : 0.3, () => {
      pen.box({ x, y: MARGIN }, width, 11.8, isHere ? color : pen.ink('line'));
    });
    pen.text(name, { x: x + width / 2, y: 2 }, { size: 13 });
    for (const [row, place] of places.entries()) {
      const spot = { x: x + 1.2, y: 4.8 + row * Math.min(2.8, 8.4 / places.length) };
      const isDoing = isHere && paths.some((path) => path[1] === place);
      if (isDoing) pen.disc(spot, 0.75 + 0.1 * Math.sin(machine.time * 8), color);
      else pen.ring(spot, 0.5, pen.ink('muted'));
      pen.text(
        place,
        { ...spot, x: x + width / 2 + 1.1 },
        { size: 11, color: pen.ink(isDoing ? 'text' : 'muted') },
      );
    }
  }
  pen.text(paths.map((path) => path.join(' › ')).join(', '), { x: 15, y: 13.7 }, { size: 12 });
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
    let rooms = roomsOf(chart);
    draw.on(definition, '*', ({ machine }, pen) => {
      paintDay(pen, machine, rooms);
    });
    return {
      simulation,
      readers: (machine) => readersOf(STUDENT_PARTS.inputs, machine),
      load(_, next) {
        simulation.load(next);
        rooms = roomsOf(next);
      },
      gauges: () =>
        NEEDS.map((name) => ({ name, value: world[name], max: 10, text: world[name].toFixed(1) })),
      paint(pen) {
        for (const { machine } of actors) draw(machine, pen);
      },
    };
  },
};
