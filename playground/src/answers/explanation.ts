// Puts into words whatever is selected in the diagram.
import { explain } from 'enum-fsm/inspect';
import { findNamed } from '../chart/names';
import { addressOf, ancestorsOf, idOf, type Path } from '../chart/path';
import { figuresIn, type Box, type Figure, type Link } from '../figure/model';
import { activeBoxes } from '../run/activity';
import type { Live } from '../run/runner';
import { withUnits, type Story } from '../run/story';
import { descriptionAt, readCondition } from './readings';

const PILLS: Record<Exclude<Box['kind'], 'state'>, (name: string) => string> = {
  any: () => 'Its rules count in every state of this machine.',
  entry: () => 'The first of its rules that holds picks the state that this sub-machine starts in.',
  default: () => 'Default is the state that this machine began in.',
  group: (name) => `Its rules count in each of these states: ${name}.`,
  jump: (name) => `A jump to ${name}, which is a state of another machine.`,
};

type Shown = Story & { figure: Figure };

/** What only the running machine can answer. */
export interface Witness {
  waysTo: (state: Path) => string;
  /** A line for each part of a condition, in the machine at a path. */
  read: (machine: Path, condition: string, isSwitch: boolean) => string[];
}

export function witnessOf(live: Live): Witness {
  return {
    waysTo: (state) => waysTo(live, state),
    read: (...what) => readCondition(live, ...what),
  };
}

/** `undefined` if there is nothing to say. */
export function explanation(live: Shown, selection: Path, witness: Witness): string | undefined {
  const id = idOf(selection);
  for (const figure of figuresIn(live.figure)) {
    const box = figure.boxes.find((it) => it.id === id);
    if (box)
      return box.kind === 'state' ? explainState(live, box, witness) : PILLS[box.kind](box.name);
    const links = figure.links.filter(({ path }) => idOf(path) === id);
    if (links.length) return explainRule(live, figure, links, witness);
  }
  const { state } = addressOf(selection);
  return state && `This part of "${state}" is not in the chart that is running.`;
}

function isInForce(live: Shown, figure: Figure, { change }: Link): boolean {
  const active = activeBoxes(live.figure, live);
  const current = figure.boxes.find(({ id }) => active.includes(id));
  return !!current && live.stoppedIn === undefined && (change.from?.includes(current.name) ?? true);
}

function readings(witness: Witness, figure: Figure, { condition, detail }: Link): string[] {
  if (!condition) return [];
  const parts = witness.read(figure.path, condition.text, condition.isSwitch);
  if (parts.length < 2) return parts.map((part) => `Now ${part}`);
  return [`Now, of ${detail}`, ...parts.map((part) => `  ${part}`)];
}

function explainRule(live: Shown, figure: Figure, links: Link[], witness: Witness): string {
  const nameOf = (id: string): string => figure.boxes.find((box) => box.id === id)?.name ?? '';
  const ways = links.map((it) => `${nameOf(it.source)} → ${nameOf(it.target)}: ${it.detail}`);
  const now = links.slice(0, 1).filter((link) => isInForce(live, figure, link));
  return [...ways, ...now.flatMap((link) => readings(witness, figure, link))].join('\n');
}

function explainState(live: Shown, { id, name, path }: Box, witness: Witness): string {
  if (activeBoxes(live.figure, live).includes(id))
    return live.stoppedIn === undefined
      ? `It is in "${name}" now.`
      : `It has stopped in "${name}". Restart brings it back.`;

  const jump = ancestorsOf(path).join('/');
  const leadsThere = ({ target, change }: Link): boolean =>
    target === id || change.jump?.join('/') === jump;
  const conditions = figuresIn(live.figure).flatMap((figure) =>
    figure.links
      .filter((link) => link.condition && leadsThere(link) && isInForce(live, figure, link))
      .flatMap((link) => readings(witness, figure, link)),
  );
  return [withUnits(witness.waysTo(path)), ...conditions].join('\n');
}

/** The library's answer. It needs the states as the machine spells them, not as the chart does. */
function waysTo({ machine, description }: Live, path: Path): string {
  const names = ancestorsOf(path).map((name, depth) => {
    const owner = descriptionAt(description, path.slice(0, 4 * depth));
    return findNamed(owner?.states ?? [], name)?.name ?? name;
  });
  return explain(machine, names.join('/'));
}
