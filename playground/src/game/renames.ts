import type { Moves } from '../chart/moves';

/** As the game's `connect` reads it: the old names, from the top down, and the new one. */
interface Rename {
  within: { state: string; region: number }[];
  from: string;
  to: string;
}

export function renamesIn(moves: Moves, within: Rename['within'] = []): Rename[] {
  return [...moves].flatMap(([from, move]) => {
    if (!move) return [];
    const inner = move.regions.flatMap((region) =>
      region ? renamesIn(region.moves, [...within, { state: from, region: region.was }]) : [],
    );
    return move.name === from ? inner : [{ within, from, to: move.name }, ...inner];
  });
}
