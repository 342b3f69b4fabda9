// How a visit that is on the way to a deeper state tells its children where to start.
import { Slot, type Visit } from '../seam/index.js';
import type { Region } from './tree.js';

/** The region that is not to start as usual, and the visit that it starts in instead. */
export const nextLegs = /* @__PURE__ */ new Slot<Visit, { region: Region; next: Visit }>();
