// Puts into words whatever is selected in the diagram.
import { save } from 'enum-fsm/save';
import type { Readers } from '../chart/conditions';
import { addressOf, idOf, valueAt, type Path } from '../chart/path';
import type { Box, Figure } from '../figure/model';
import type { Live } from '../run/runner';
import type { Story } from '../run/story';
import { contestsIn, type Contest } from './contest';
import { answerForEdge, edgeInWords } from './edge';
import { placesIn, type Place, type Saved } from './places';
import { readWay } from './readings';
import { answerForState } from './state';
import type { Facts } from './verdicts';
import { waysIn, type Way } from './ways';

const PILLS: Record<Exclude<Box['kind'], 'state' | 'any'>, (name: string) => string> = {
  entry: () => 'The first of its rules that holds picks the state that this sub-machine starts in.',
  default: () => 'Default is the state that this machine began in.',
  group: (name) => `Its rules count in each of these states: ${name}.`,
  jump: (name) => `A jump to ${name}, which is a state of another machine.`,
};

/** What is known of a machine. A connected game keeps its times and its inputs to itself. */
export interface Witness extends Pick<Story, 'description'> {
  /** Of what it runs. */
  figure: Figure;
  /** Why none of its rules count, if none do. */
  standstill: string | undefined;
  saved?: Saved;
  contests?: readonly Contest[];
  inputs?: () => Readers;
}

export function witnessOf({ scene, machine, figure, description, stoppedIn }: Live): Witness {
  const actor = scene.simulation.actors.findIndex((it) => it.machine === machine);
  const standstill =
    stoppedIn === undefined
      ? scene.absence?.(actor)
      : `It has stopped in "${stoppedIn}". Restart brings it back.`;
  const inputs = (): Readers => scene.readers?.(machine) ?? {};
  const contests = contestsIn(machine);
  return { figure, description, standstill, saved: save(machine), contests, inputs };
}

/** In a machine that is written in code, the pill may stand for all states but a few. */
function reachOf(pill: Box, { figure }: Place, ways: readonly Way[]): string {
  const own = ways.filter(({ link }) => link.source === pill.id);
  const spared = figure.boxes
    .filter((box) => box.kind === 'state' && own.some(({ from }) => !from.includes(box)))
    .map(({ name }) => name);
  return spared.length
    ? `Each of its rules counts in most states. One or more leave out ${spared.join(', ')}.`
    : 'Its rules count in every state of this machine.';
}

/** The line that decides comes first. `undefined` if there is nothing to say. */
export function explanation(witness: Witness, selection: Path): string | undefined {
  const { figure, description, saved, contests = [], inputs, standstill } = witness;
  const places = placesIn(figure, description, saved);
  const ways = waysIn(places);
  const facts: Facts = { places, ways, contests, read: (way) => inputs && readWay(way, inputs) };
  const id = idOf(selection);

  for (const place of places) {
    const box = place.figure.boxes.find((it) => it.id === id);
    if (box?.kind === 'any') return reachOf(box, place, ways);
    if (box && box.kind !== 'state') return PILLS[box.kind](box.name);
    if (box) return standstill ?? answerForState({ place, box }, facts).join('\n');
  }
  const outcomes = ways.filter(({ link }) => idOf(link.path) === id);
  const [way] = outcomes;
  if (way && standstill) return [standstill, ...outcomes.map(edgeInWords)].join('\n');
  if (way) return answerForEdge(way, outcomes, facts).join('\n');
  const { state, rule } = addressOf(selection);
  if (rule !== undefined && figure.source && valueAt(figure.source, selection))
    return 'This rule leads to no other state, and later rules are still tried.';
  return state && `This part of "${state}" is not in the chart that is running.`;
}
