import type { Chart } from '../../chart/internal.js';
import type { Public } from '../../seam/index.js';

/** What `createFSM` or `spawn` made, whatever its states. */
type AnyMachine = Pick<Public.Machine, 'running' | 'settled'>;

/** A machine to watch. With its chart and `onEdit`, the playground can edit it too. */
export type Connectable =
  | AnyMachine
  | {
      machine: AnyMachine;
      /** The chart that the machine runs. */
      chart: Chart;
      /** Gets each edited chart, to load it. A `ChartError` that it throws is marked in the editor. */
      onEdit?: (chart: Chart) => unknown;
    };

/** The options of `connect`. */
export interface ConnectOptions {
  /** Where the playground is served, such as `http://localhost:5173`. */
  url: string;
  /** Told of each change of `status`, also in words. Without it, trouble is a console warning. */
  onStatus?: (status: Link['status'], message: string) => void;
}

/** The tie between a game and a playground's window. */
export interface Link {
  /** `down` is a window that is closed, cut off or silent, and `blocked` one that did not open. */
  readonly status: 'connecting' | 'up' | 'down' | 'blocked' | 'closed';
  /** Lists a machine, in place of any other of this name. */
  readonly add: (name: string, machine: Connectable) => void;
  /** Takes a machine off the list. An unknown name is no error. */
  readonly remove: (name: string) => void;
  /** Opens the window again, which a browser allows from a click. Says whether it did. */
  readonly open: () => boolean;
  /** Ends the link for good, and lets go of the machines. The window stays, and says so. */
  readonly close: () => void;
}
