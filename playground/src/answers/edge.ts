// How one edge stands. A rule with an else or with cases is several ways, which are told together.
import type { Box } from '../figure/model';
import { startOf } from './starts';
import { byNearness, inWords, verdictOn, type Facts } from './verdicts';
import { isInForce, type Way } from './ways';

/** As the diagram draws it, with the names of pills. */
export function edgeInWords({ link, place }: Way): string {
  const boxAt = (id: string): Box | undefined => place.figure.boxes.find((box) => box.id === id);
  const ends = [link.source, link.target].map((id) => boxAt(id)?.name).join(' → ');
  return `${ends}: ${link.detail || "by the game's code"}`;
}

export function answerForEdge(way: Way, outcomes: readonly Way[], facts: Facts): string[] {
  const drawn = outcomes.map(edgeInWords);
  if (way.link.change.cause === 'start') return [entryInWords(way, facts), ...drawn];
  if (!isInForce(way)) return [`This rule does not count now, as ${whyNotInForce(way)}.`, ...drawn];
  const [best = verdictOn(way, facts)] = outcomes
    .map((it) => verdictOn(it, facts))
    .sort(byNearness);
  const which = outcomes.length > 1 && best.way.to ? `To "${best.way.to.box.name}". ` : '';
  const [verdict, ...also] = inWords(best);
  return [which + verdict, ...drawn, ...also];
}

function whyNotInForce({ place: { current, parent } }: Way): string {
  if (current) return `the machine is in "${current.name}"`;
  return parent ? `the sub-machine of "${parent.box.name}" is not running` : 'it has not started';
}

function entryInWords(way: Way, facts: Facts): string {
  const { current, parent } = way.place;
  const outer = `"${parent?.box.name ?? ''}"`;
  const reading = current ? undefined : facts.read(way);
  if (!reading) return `An entry rule counts only at the moment that ${outer} is entered.`;
  const start = startOf(way.place, facts);
  const outcome = start ? ` Entered now, ${outer} would begin in "${start.box.name}".` : '';
  return `Now ${reading.deciding.join(', and ')}.${outcome}`;
}
