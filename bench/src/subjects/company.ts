// The core's work in a program that also has machines with other extras, as a game does.
import { createFSM, type FSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { pop, push } from 'enum-fsm/stack';
import { toStore } from 'enum-fsm/store';
import { buffer, cooldown } from 'enum-fsm/timing';
import { DT, type Job } from '../harness.js';
import { change, tick } from './enum-fsm.js';

type Other = FSM<'a' | 'b' | 'c'>;

const FRAMES = 300;

const nothing = (): undefined => undefined;

const EXTRAS: readonly ((fsm: Other) => unknown)[] = [
  (fsm) => rules(fsm).when('a', () => false, 'b'),
  (fsm) => rules(fsm).after('a', 1e9, 'b'),
  (fsm) => {
    cooldown(fsm, 'c', 1);
  },
  (fsm) => {
    buffer(fsm, 'jump', 1);
  },
  (fsm) => {
    nest(fsm, 'a', plain());
  },
  (fsm) => toStore(fsm).subscribe(nothing),
  (fsm) => push(fsm, 'b') && pop(fsm),
];

function plain(): Other {
  return createFSM<'a' | 'b' | 'c'>({ initial: 'a' }).on('*', nothing, nothing, nothing);
}

/** V8 remembers what has passed through the library, and compiles it for all of that. */
function runOthers(): void {
  const machines = EXTRAS.map((addExtra) => {
    const fsm = plain();
    addExtra(fsm);
    return fsm;
  });
  for (let frame = 0; frame < FRAMES; frame++) {
    for (const fsm of machines) {
      fsm.update(DT);
      fsm.go('b');
      fsm.go('a');
    }
  }
}

export function changeInCompany(): Promise<Job> {
  runOthers();
  return change();
}

export function tickInCompany(): Promise<Job> {
  runOthers();
  return tick();
}
