export { check, type CheckResult, type Finding } from './check.js';
export { describe, type Description, type Edge, type StateDescription } from './describe.js';
export { explain } from './explain/index.js';
export { toMermaid } from './mermaid.js';
export { trace, type Trace, type TraceEntry } from './trace.js';
