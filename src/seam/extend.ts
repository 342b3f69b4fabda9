import { plainEngine } from '../core/engine.js';
import type { Graph } from '../core/graph.js';
import type { Machine } from '../core/machine.js';
import { recordsOf } from '../core/records.js';
import { ExtendedEngine } from './engine.js';
import type { Observer } from './news.js';

/** A graph's extended engine, if it has one. */
export function extensionOf(graph: Graph): ExtendedEngine | undefined {
  return graph.engine instanceof ExtendedEngine ? graph.engine : undefined;
}

/** A graph's extended engine, which is put in on first use and then stays. */
export function extend(graph: Graph): ExtendedEngine {
  const engine = install(graph);
  engine.isOnLoan = false;
  return engine;
}

function install(graph: Graph): ExtendedEngine {
  const engine = extensionOf(graph) ?? new ExtendedEngine(graph);
  graph.engine = engine;
  return engine;
}

/** Hears the news of a machine and of those inside it, until the returned function is called. */
export function observe(machine: Machine, observer: Observer): () => void {
  const engine = install(machine.graph);
  engine.observers++;
  const records = recordsOf(machine);
  records.observers = [...(records.observers ?? []), observer];
  return () => {
    if (!records.observers?.includes(observer)) return;
    records.observers = records.observers.filter((other) => other !== observer);
    if (--engine.observers === 0 && engine.isOnLoan) machine.graph.engine = plainEngine;
  };
}
