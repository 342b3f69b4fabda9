// Runs a scene's simulation apart from the page, and judges what an answer claims about it.
// It shares no code with the answers: conditions are run as JavaScript, and times come from the machine.
import { readFileSync } from 'node:fs';
import { createFSM } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { describe } from 'enum-fsm/inspect';
import { activePaths, childOf } from 'enum-fsm/nest';
import { scoresOf } from 'enum-fsm/strategy';
import { cooldownLeft } from 'enum-fsm/timing';
import { duel, frenzy, swarm } from '../../../examples/boss/boss';
import { createBoss } from '../../../examples/boss/fight';
import { createDrone } from '../../../examples/drone/drone';
import { GUARD_PARTS, createGuards } from '../../../examples/guards/guards';
import { createPlayer } from '../../../examples/player/player';
import { STUDENT_PARTS, createChartedStudent } from '../../../examples/student/student';
import { TANK_PARTS, createTanks } from '../../../examples/tanks/tanks';

const SEED = 7;
const read = (file: string) => readFileSync(`../examples/${file}`, 'utf8');
const json = (file: string) => JSON.parse(read(file));

/** Your chart as it is first opened, where nobody has touched an input. */
function starter() {
  const inputs = { weight: () => 0, Locked: () => false };
  const machine = createFSM({ initial: 'closed' });
  const closed = { rules: [{ when: 'weight > 20 && !Locked', to: 'open' }] };
  loadChart(machine, { version: 1, states: { closed, open: {} } }, { inputs });
  return { actors: [{ machine }], step: (dt: number) => machine.update(dt), inputs };
}

export const SCENES = {
  player: () => createPlayer(),
  boss: () => createBoss(SEED),
  guards: () => ({
    ...createGuards(SEED, { ...parseTable(read('guards/guard.txt')), initial: 'Idle' }),
    inputs: GUARD_PARTS.inputs,
  }),
  tanks: () => ({
    ...createTanks(SEED, {
      chaser: json('tanks/chaser.json'),
      scanner: json('tanks/scanner.json'),
    }),
    inputs: TANK_PARTS.inputs,
  }),
  student: () => ({
    ...createChartedStudent(SEED, json('student/student.json')),
    inputs: STUDENT_PARTS.inputs,
  }),
  drone: () => createDrone(SEED),
  own: starter,
};

/** The first actor of a scene after so many steps. */
export function oracleAt(scene: string, ticks: number) {
  const { actors, step, inputs = {} } = SCENES[scene]();
  step(0);
  for (let tick = 0; tick < ticks; tick++) step(1 / 60);
  const { machine } = actors[0];
  const valueOf = (name: string) => inputs[name]({ context: structuredClone(machine.context) });
  const holds = (condition: string) => {
    const names = Object.keys(inputs);
    return !!new Function('max', ...names, `return ${condition}`)(Math.max, ...names.map(valueOf));
  };
  const isIn = (path: string[]) =>
    activePaths(machine).some((active) => path.every((name, depth) => active[depth] === name));
  const scoreOf = (name: string) => {
    const { score, weight } = scoresOf(machine).find(({ state }) => state === name);
    return score * weight;
  };
  /** The edges that lead out of an active state. */
  const inForce = (level = describe(machine)) => {
    const active = level.states.find((state) => state.active);
    const own = level.edges.filter(({ from }) => from === active.state || from === '*');
    return [...own, ...active.children.flatMap((child) => inForce(child))];
  };
  /** How long a state stays closed. Only the boss has cooldowns that run while nobody plays. */
  const cooling = ([phase, attack]: string[]) => {
    const child = scene === 'boss' && attack && childOf(machine, { duel, swarm, frenzy }[phase]);
    return child && isIn([phase]) ? cooldownLeft(child, attack) : 0;
  };
  const hasChart = Object.keys(inputs).length > 0;
  return { hasChart, valueOf, holds, isIn, scoreOf, inForce, cooling };
}
