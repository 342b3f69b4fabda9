// What extras remember about the core's objects. Each extra adds its own members, by augmentation,
// so the core never learns their names and its objects carry nothing until an extra needs it.

/* eslint-disable @typescript-eslint/no-empty-object-type -- They are filled in elsewhere. */
export interface GraphRecords {}
export interface NodeRecords {}
export interface MachineRecords {}
export interface VisitRecords {}
