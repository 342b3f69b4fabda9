// A machine as plain data.
import type { StateId } from '../seam/index.js';

/** A machine or definition as plain data. */
export interface Description {
  /** The option `name`. */
  name: string | null;
  /** Where it starts, if that is set. */
  initial: StateId | null;
  /** For a child, where else it may start. `null` if a function in code picks, which may be anywhere. */
  entries: { to: StateId; label: string }[] | null;
  /** Whether `allow` lists every edge. If not, hooks may `go` where no edge shows. */
  restricted: boolean;
  /** Whether it is a child that comes back to the state it was last in. */
  history: boolean;
  /** Whether that history is `'deep'`, and so brings back its children too. */
  deepHistory: boolean;
  /** Every known state, in order. */
  states: StateDescription[];
  /** Those of `allow`, then the rules in the order declared, then the children's exits, the sequences' steps and the tasks. */
  edges: Edge[];
}

/** One state of a `Description`. */
export interface StateDescription {
  /** The state's value. */
  state: StateId;
  /** As people write it: for a numeric state, its name in the enum. */
  name: string;
  /** `false` after `disable`. */
  enabled: boolean;
  /** Whether a running machine is in it. */
  active: boolean;
  /** Whether it is, or is inside, a paused state of the stack. */
  paused: boolean;
  /** Whether it is one of a child's `final` states or `exits`. */
  final: boolean;
  /** From a chart. */
  color: string | null;
  /** How long it stays closed after it is left. If a function decides that, it is 0. */
  cooldown: number | null;
  /** The states from which the edge to this one has a precondition. */
  checkedFrom: StateId[];
  /** One per region. */
  children: Description[];
}

/** One way from a state to another. */
export interface Edge {
  /** `'*'` for a wildcard rule. */
  from: StateId;
  /** The states that a wildcard leaves out. */
  except: StateId[];
  /** `null` for a chart's `Default`: the state that the machine began in. For a jump, see `jump`. */
  to: StateId | null;
  /** What made the edge. */
  cause: 'allow' | 'when' | 'after' | 'event' | 'strategy' | 'exit' | 'sequence' | 'task';
  /** The rule's label, a chart's condition, the child's state that is the exit, or a task's `done` or `failed`. */
  label: string | null;
  /** For `event`. */
  event: string | number | null;
  /** For `after`, unless a function draws it. */
  delay: number | null;
  /** Whether a condition has to hold. */
  guarded: boolean;
  /** Whether it may lead from a state to itself. */
  reenter: boolean;
  /** Whether it is one of the targets that `weighted` draws from. */
  weighted: boolean;
  /** Set if `to` is a state of another machine. */
  jump: JumpDescription | null;
}

/** Where the target of a jump is. */
export interface JumpDescription {
  /** The target as people write it. */
  name: string;
  /**
   * The states around the target, from the top of the description down, each with the index of the
   * child that leads on. Empty for a top-level state, and `null` for one outside what was described.
   */
  within: { state: StateId; region: number }[] | null;
}
