import { boss } from './boss';
import { drone } from './drone';
import { guards } from './guards';
import { own } from './own';
import { player } from './player';
import { student } from './student';
import { tanks } from './tanks';

export const SCENARIOS = { player, boss, guards, tanks, student, drone, own };

export type ScenarioId = keyof typeof SCENARIOS;

export function isScenarioId(id: string): id is ScenarioId {
  return Object.hasOwn(SCENARIOS, id);
}
