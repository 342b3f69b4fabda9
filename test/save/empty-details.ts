/** The details of a saved visit, with nothing in them. */
export const VISIT = { owed: [], carry: 0, delays: [], fired: [], waiting: [] };

/** The details of a saved machine, with nothing in them. */
export const MACHINE = {
  stack: [],
  dormant: [],
  cooldowns: [],
  buffered: [],
  contests: [],
  undeclared: [],
};
