// How a visit that is on the way to a deeper state tells its children where to start.
import { Slot, change, type Cause, type Visit } from '../seam/index.js';
import type { Region } from './tree.js';

/** The region that is not to start as usual, and the visit that it starts in instead. */
export const onward = /* @__PURE__ */ new Slot<Visit, { region: Region; next: Visit }>();

/** For a visit that will not begin, as its state is there already: goes the rest of its way. */
export function goOnward(visit: Visit, cause: Cause): void {
  const next = onward.get(visit)?.next;
  const current = next?.machine.visit;
  if (!next || !current) return;
  if (current.node === next.node) goOnward(next, cause);
  else change(current, next, cause);
}
