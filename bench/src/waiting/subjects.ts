/** Describes the machine. `onDone` is the enter hook of the state that follows the wait. */
type Subject = (seconds: number, onDone: () => void) => Promise<() => unknown>;

const ours: Subject = async (seconds, onDone) => {
  const { defineFSM } = await import('enum-fsm');
  const { rules } = await import('enum-fsm/rules');
  const { realtime } = await import('enum-fsm/timing');
  const definition = defineFSM<'waiting' | 'done'>({ initial: 'waiting' });
  definition.on('done', { enter: onDone });
  rules(definition).after('waiting', seconds, 'done');
  return () => {
    const machine = definition.spawn().start();
    realtime(machine);
    return machine;
  };
};

const xstate: Subject = async (seconds, onDone) => {
  const { createActor, createMachine } = await import('xstate');
  const machine = createMachine({
    initial: 'waiting',
    states: { waiting: { after: { [seconds * 1000]: 'done' } }, done: { entry: onDone } },
  });
  return () => createActor(machine).start();
};

export const SUBJECTS = { realtime: ours, XState: xstate };
export type SubjectName = keyof typeof SUBJECTS;
