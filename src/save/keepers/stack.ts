import { putOnStack } from '../../stack/internal.js';
import { list } from '../checks.js';
import type { Keeper } from '../keeper.js';

export const stack: Keeper = {
  machine: {
    capture(_machine, writer) {
      if (writer.visits.length < 2) return undefined;
      return { stack: writer.visits.slice(0, -1).map((visit) => writer.visit(visit, writer)) };
    },
    checks: { stack: list((value, scope, all, index) => scope.visit(value, scope, all, index)) },
    rebuild(machine, saved, reader) {
      for (const visit of saved.stack) putOnStack(reader.visit(machine, visit, 'on-stack'));
    },
  },
};
