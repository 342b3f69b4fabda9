/** Where a machine is in its life. */
export const enum Status {
  /** Not started yet: the first `update` or `go` will do it. */
  Asleep,
  Running,
  Stopped,
}

/** Where a visit is in its life. */
export const enum Phase {
  Live,
  /** It can no longer `go`, because a change is on its way. */
  Leaving,
  Ended,
}
