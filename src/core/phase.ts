/** Where a visit is in its life. */
export const enum Phase {
  Live,
  /** It has asked for something that skips the rest of its tick, but it may still `go`. */
  Yielding,
  /** It can no longer `go`, because a change is on its way. */
  Leaving,
  Ended,
}
