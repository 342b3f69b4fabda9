/**
 * Keeps the programs that are saved or observed away from faults that the source still has:
 * a wait begun by an update hook of a machine with no extras, a second save of a machine without
 * the `states` option, and a save after a reload has dropped a state.
 */
export const AVOID_KNOWN_FAULTS = true;
