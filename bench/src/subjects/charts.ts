import { readFileSync } from 'node:fs';
import { defineFSM, type Definition } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { rules } from 'enum-fsm/rules';
import { PERIOD, makeAgents, type Agent, type Job } from '../harness.js';
import { crowd, tirelessAgents } from './enum-fsm.js';

interface Types {
  context: Agent;
}

/** One trigger per state fires when the fuel runs out, so 2% of the guards change each frame. */
const inputs = {
  NoHealth: ({ context }: Types): boolean => context.distance < 0,
  SawTarget: ({ context }: Types): boolean => context.fuel === 0,
  CompletePatrol: ({ context }: Types): boolean => context.fuel === -1,
  ReachTarget: ({ context }: Types): boolean => context.fuel <= 0,
  LoseTarget: ({ context }: Types): boolean => context.fuel === -2,
  KilledTarget: ({ context }: Types): boolean => context.fuel < 1,
  WithoutAttackRange: ({ context }: Types): boolean => context.fuel === -3,
};

function defineGuard(): Definition<string, Types> {
  return defineFSM<string, Types>({ initial: 'Patrolling' }).on('*', {
    enter: ({ context }) => (context.fuel ||= PERIOD),
    update: ({ context }) => context.fuel--,
  });
}

export function guardsInCode(): Job {
  const guard = defineGuard();
  rules(guard)
    .when(['Idle', 'Patrolling', 'Pursuit', 'Attacking'], inputs.NoHealth, 'Dead')
    .when(['Idle', 'Patrolling'], inputs.SawTarget, 'Pursuit')
    .when('Patrolling', inputs.CompletePatrol, 'Idle')
    .when('Pursuit', inputs.ReachTarget, 'Attacking')
    .when('Pursuit', inputs.LoseTarget, 'Patrolling')
    .when('Attacking', inputs.KilledTarget, 'Patrolling')
    .when('Attacking', inputs.WithoutAttackRange, 'Pursuit');
  return crowd(guard, makeAgents());
}

export function guardsFromTable(agents: Agent[] = makeAgents()): Job {
  const guard = defineGuard();
  loadChart(
    guard,
    parseTable(readFileSync(new URL('../../../examples/guards/guard.txt', import.meta.url))),
    { inputs },
  );
  return crowd(guard, agents);
}

export const guardsIdle = (): Job => guardsFromTable(tirelessAgents());

function loading(count: number): Job {
  const text = Array.from(
    { length: count },
    (_, index) => `[S${index}]\nNoHealth > S0\nSawTarget && time > 2 > S${(index + 1) % count}\n`,
  ).join('');
  let loaded = 0;
  return {
    operations: count,
    run() {
      const definition = defineFSM<string, Types>();
      loadChart(definition, parseTable(text), { inputs });
      loaded += definition.states.length;
    },
    checksum: () => loaded,
  };
}

export const loadSmall = (): Job => loading(2000);
export const loadLarge = (): Job => loading(20_000);
