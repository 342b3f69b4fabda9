import type { Description, Edge } from 'enum-fsm/inspect';
import { DEFAULT } from '../chart/names';
import { ANY_STATE, childPath, idOf, statePath, type Path } from '../chart/path';
import { captionOf, jumpPill, pill, type Box, type Figure, type Link } from './model';

/** The same edge from this many states is drawn once, from a pill that names them. */
const CROWD = 3;

function edgeInWords(edge: Edge): string {
  return causeInWords(edge) + (edge.weighted ? ', by chance' : '');
}

function causeInWords({ cause, label, event, delay }: Edge): string {
  const note = label === null ? '' : ` (${label})`;
  if (cause === 'after') return `after ${delay === null ? 'a while' : `${delay} s`}${note}`;
  if (cause === 'event') return `on ${String(event)}${note}`;
  if (cause === 'task') return `task ${label ?? ''}`;
  if (cause === 'sequence') return 'after its steps';
  return cause === 'strategy' ? 'best score' : (label ?? '');
}

export function figureOfDescription(description: Description, path: Path = []): Figure {
  const boxes = description.states.map(({ state, name, final, children }): Box => {
    const own = statePath(path, name);
    return {
      id: idOf(own),
      path: own,
      name,
      kind: 'state',
      initial: state === description.initial,
      final,
      children: children.map((child, index) => figureOfDescription(child, childPath(own, index))),
    };
  });
  const pills = new Map<string, Box>();
  const pillFor = (sources: string[]): string => {
    const isAny = sources.includes(ANY_STATE) || sources.length >= boxes.length - 1;
    const name = isAny ? 'any state' : sources.join(', ');
    const box = pill(isAny ? 'any' : 'group', name, [...path, 'pill', name]);
    pills.set(box.id, box);
    return box.id;
  };

  const links = alike(description.edges).flatMap(({ edge, sources }, index) => {
    const to = String(edge.to);
    const jump = edge.jump && [...(edge.jump.within ?? []).map(({ state }) => String(state)), to];
    const end = jump
      ? jumpPill(path, jump)
      : edge.to === null
        ? pill('default', DEFAULT, [...path, 'pill', DEFAULT])
        : undefined;
    if (end) pills.set(end.id, end);
    const target = end?.path ?? statePath(path, to);
    const link = (source: string, from: string[] | undefined): Link => ({
      id: source + idOf([index]),
      path: [...path, 'edges', index, source],
      source,
      target: idOf(target),
      words: edgeInWords(edge),
      detail: edge.cause === 'strategy' ? 'it has the best score' : edgeInWords(edge),
      edge,
      change: {
        cause: edge.cause,
        from,
        to: end ? undefined : to,
        jump: jump ?? undefined,
        label: edge.label ?? undefined,
        event: edge.event?.toString(),
      },
    });
    if (sources.includes(ANY_STATE)) return link(pillFor(sources), undefined);
    if (sources.length >= CROWD) return link(pillFor(sources), sources);
    return sources.map((from) => link(idOf(statePath(path, from)), [from]));
  });
  const caption = captionOf(
    description.name ?? 'sub-machine',
    description.deepHistory ? 'deep' : description.history,
  );
  return { path, caption, boxes: [...boxes, ...pills.values()], links };
}

/** Edges that differ only in where they come from, as one. */
function alike(edges: Edge[]): { edge: Edge; sources: string[] }[] {
  const groups = new Map<string, { edge: Edge; sources: string[] }>();
  for (const edge of edges) {
    const key = JSON.stringify([edge.to, edge.jump, edgeInWords(edge)]);
    groups.set(key, { edge, sources: [...(groups.get(key)?.sources ?? []), String(edge.from)] });
  }
  return [...groups.values()];
}
