import type { Region } from '../nest/region.js';
import type { Rule } from '../rules/book.js';
import {
  extensionOf,
  recordsOf,
  type Graph,
  type Hook,
  type Node,
  type Visit,
} from '../seam/index.js';

/** What the latest load put into a graph, so that the next one can take out just that. */
export interface Load {
  /** Where its rules stand among those written in code. A reload keeps the place. */
  readonly order: number;
  rules: Set<Rule>;
  /** The states that only charts have named. */
  readonly introduced: Set<Node>;
}

/** What the latest load put into one state. */
export interface Section {
  readonly color: string | undefined;
  readonly enter: readonly Hook[];
  readonly update: readonly Hook[];
  /** Not in the node's list: a visit leaves through the exit actions that it entered with. */
  readonly exit: readonly Hook[];
  readonly regions: readonly Region[];
  /** Whether the chart names the state, an earlier chart did, or none has. */
  readonly standing: 'named' | 'gone' | 'unnamed';
}

declare module '../core/records.js' {
  interface GraphRecords {
    load?: Load;
  }
  interface NodeRecords {
    section?: Section;
    /** It came with a chart and went with a reload. It is kept for the visits that still hold it. */
    retired?: boolean;
  }
  interface VisitRecords {
    /** The state's section on entry, where that may come to matter. */
    section?: Section;
  }
}

export function loadOf(graph: Graph): Load | undefined {
  return extensionOf(graph)?.records.load;
}

export function rememberSection(visit: Visit): void {
  const section = visit.node.records?.section;
  if (section && (section.exit.length || section.standing === 'gone'))
    recordsOf(visit).section = section;
}
