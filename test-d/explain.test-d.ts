import { createFSM } from 'enum-fsm';
import { explain } from 'enum-fsm/inspect';
import { expectError, expectType } from 'tsd';

const boss = createFSM<'calm' | 'angry'>({ initial: 'calm' });
expectType<string>(explain(boss, 'angry'));
expectError(explain(boss, 'angy'));
expectType<string>(explain(boss, 'angry/staggered'));
expectError(explain(boss, 'angy/staggered'));

enum Mood {
  Calm,
  Angry,
}
const numeric = createFSM<Mood>({ initial: Mood.Calm, states: Mood });
expectType<string>(explain(numeric, Mood.Angry));
expectError(explain(numeric, 7));
expectType<string>(explain(numeric, 'Angry/Staggered'));
expectError(explain(numeric, 'Angry'));
