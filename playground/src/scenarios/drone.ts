import { scoresOf } from 'enum-fsm/strategy';
import { RELOAD_TIME } from '../../../examples/drone/behaviours';
import { brain, createDrone } from '../../../examples/drone/drone';
import { ENEMY_RANGE, FIELD } from '../../../examples/drone/field';
import source from '../../../examples/drone/drone.ts?raw';
import { draw } from './draw';
import { excerpt } from './excerpt';
import { SEED, paintAgent } from './figures';
import type { Scenario } from './types';

draw
  .on(brain, 'hunt', ({ context: { drone: craft, enemy } }, pen) => {
    if (craft.reload > RELOAD_TIME - 0.1) pen.line([craft, enemy], pen.ink('warn'), 2);
  })
  .on(brain, '*', ({ context: { drone: craft }, machine }, pen) => {
    paintAgent(pen, craft, { name: 'drone', machine }, false);
    pen.health(craft, craft.hp / 100);
  });

export const drone: Scenario = {
  title: 'Drone',
  hint: 'The best score × weight flies it.',
  size: FIELD,
  legend: [
    { mark: '●', ink: 'danger', means: 'enemy, in its range' },
    { mark: '●', ink: 'edge', means: 'obstacle' },
  ],
  code: excerpt('drone/drone.ts', source, /^nest\(brain, '(flee|hunt)|^rules\(flee\)/),
  create() {
    const simulation = createDrone(SEED);
    const { world, actors } = simulation;
    return {
      simulation,
      gauges: () =>
        actors
          .flatMap(({ machine }) => scoresOf(machine))
          .map(({ state, score, weight }) => ({
            name: String(state),
            value: score * weight,
            max: 1,
            text: `${score.toFixed(2)} × ${weight.toFixed(2)}`,
          })),
      paint(pen) {
        const { drone: craft, enemy, obstacles } = world;
        pen.faded(0.1, () => {
          pen.disc(enemy, ENEMY_RANGE, pen.ink('danger'));
        });
        for (const obstacle of obstacles) pen.disc(obstacle, obstacle.radius, pen.ink('edge'));
        pen.ring(craft.goal, 0.5, pen.ink('good'));
        pen.text('goal', craft.goal, { drop: 16, color: pen.ink('muted') });
        pen.disc(enemy, 0.45, pen.ink('danger'));
        pen.health(enemy, enemy.hp / 100);
        for (const { machine } of actors) draw(machine, pen);
      },
    };
  },
};
