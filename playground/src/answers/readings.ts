// Reads a chart's inputs for an answer, without changing the run.
import { matchName } from 'enum-fsm/chart';
import { judgeOf, type InputValue, type Readers } from '../chart/conditions';
import { alternativesOf, mentionsIn, namesIn, partsOf } from '../chart/syntax';
import { rounded } from '../run/numbers';
import type { Place } from './places';
import type { Way } from './ways';

/** How a way's condition stands. */
export interface Reading {
  /** Whether it gives what the way needs. */
  isMet: boolean;
  /** The parts that settle it, in words, and the rest. */
  deciding: string[];
  others: string[];
}

/** `inputs` gives a fresh set for each condition, as reading one input may change another. */
export function readWay({ link, place, wanted }: Way, inputs: () => Readers): Reading | undefined {
  if (!link.condition) return undefined;
  const { text, isSwitch } = link.condition;
  const readers = { ...builtInsOf(place), ...inputs() };
  return isSwitch ? readSwitch(text, wanted, readers) : readCondition(text, wanted, readers);
}

/** A machine that is not running is asked about its entry rules, for a visit that has just begun. */
function builtInsOf({ current, saved, description }: Place): Readers {
  const regions = description?.states.find(({ active }) => active)?.children ?? [];
  return {
    time: () => (current && saved?.visit?.time) ?? 0,
    finished: () =>
      regions.length > 0 &&
      regions.every(({ states }) => states.some((it) => it.active && it.final)),
  };
}

function readInput(name: string, readers: Readers): InputValue | undefined {
  return readers[matchName(name, Object.keys(readers)) ?? name]?.();
}

function readSwitch(input: string, wanted: Way['wanted'], readers: Readers): Reading {
  const value = String(readInput(input.trim(), readers));
  const isMet = value === wanted;
  const now = `${input} is ${value || 'none of the cases'}`;
  return { isMet, deciding: [isMet ? now : `${now}, not ${String(wanted)}`], others: [] };
}

function readCondition(condition: string, wanted: Way['wanted'], readers: Readers): Reading {
  const alternatives = alternativesOf(condition).map((alternative) =>
    partsOf(alternative).map((part) => readPart(part, readers)),
  );
  const holding = alternatives.find((parts) => parts.every(({ holds }) => holds));
  const settling = holding ?? alternatives.flatMap((parts) => parts.find((it) => !it.holds) ?? []);
  const deciding = new Set(settling.map(({ words }) => words));
  const all = new Set(alternatives.flat().map(({ words }) => words));
  return {
    isMet: !!holding === wanted,
    deciding: [...deciding],
    others: [...all].filter((words) => !deciding.has(words)),
  };
}

function readPart(part: string, readers: Readers): { holds: boolean; words: string } {
  const holds = judgeOf(part, readers)();
  const names = namesIn(part);
  const limits = mentionsIn(part).flatMap(({ numbers = [] }) => numbers);
  const values = names.flatMap((name) => {
    const value = readInput(name, readers);
    if (value === undefined || (typeof value === 'boolean' && names.length === 1)) return [];
    return `${name} is ${typeof value === 'number' ? rounded(value, limits) : String(value)}`;
  });
  const verdict = `${part} ${holds ? 'holds' : 'fails'}`;
  return { holds, words: values.length ? `${verdict} (${values.join(', ')})` : verdict };
}
