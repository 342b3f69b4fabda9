// Which arrows a machine's edges make, and what is written on each.
import { groupBy, type StateId } from '../../seam/index.js';
import type { Description, Edge } from '../description.js';
import { causeInWords } from '../words.js';

interface Arrow {
  readonly edge: Edge;
  readonly label: string;
}

/** Mermaid draws only the last arrow from a state to itself, so such edges share one. */
export function arrowsOf(description: Description): Arrow[] {
  const labelOf = labeller(description);
  const isLoop = ({ from, to, jump }: Edge): boolean => from === to && !jump;
  const arrows = groupBy(edgesToDraw(description), (edge) => (isLoop(edge) ? edge.from : edge));
  return Array.from(arrows.values(), (edges) => ({
    edge: edges[0] as Edge,
    label: Array.from(new Set(edges.map(labelOf).filter(Boolean))).join(' or '),
  }));
}

/** An edge of `allow` is left out where a rule already draws it. */
function edgesToDraw({ edges }: Description): Edge[] {
  const key = (from: StateId, to: StateId | null): string => JSON.stringify([from, to]);
  const rules = groupBy(
    edges
      .filter(({ cause, jump }) => cause !== 'allow' && !jump)
      .map(({ from, to, except }) => ({ from, to, except: new Set(except) })),
    ({ from, to }) => key(from, to),
  );
  const isDrawn = ({ from, to }: Edge): boolean =>
    rules.has(key(from, to)) || !!rules.get(key('*', to))?.some(({ except }) => !except.has(from));
  return edges.filter((edge) => edge.cause !== 'allow' || !isDrawn(edge));
}

function labeller({ states }: Description): (edge: Edge) => string {
  const known = new Map(
    states.map(({ state, name, checkedFrom }, index) => [state, { name, index, checkedFrom }]),
  );
  return (edge) => {
    const excepted = Array.from(new Set(edge.except))
      .flatMap((state) => known.get(state) ?? [])
      .sort((a, b) => a.index - b.index)
      .map(({ name }) => name);
    const isChecked = !edge.jump && known.get(edge.to ?? '*')?.checkedFrom.includes(edge.from);
    return [
      causeInWords(edge),
      isChecked && 'precondition',
      excepted.length ? `not from ${excepted.join(', ')}` : '',
    ]
      .filter(Boolean)
      .join(', ');
  };
}
