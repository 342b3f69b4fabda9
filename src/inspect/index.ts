export { check, type CheckResult, type Finding } from './check/index.js';
export { connect } from './connect/index.js';
export type { Connectable, ConnectOptions, Link } from './connect/types.js';
export { describe } from './describe.js';
export type { Description, Edge, JumpDescription, StateDescription } from './description.js';
export { explain } from './explain/index.js';
export { toMermaid } from './mermaid/index.js';
export { trace, type Trace, type TraceEntry } from './trace/index.js';
