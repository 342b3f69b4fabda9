import { createFSM } from 'enum-fsm';
import { rules } from 'enum-fsm/rules';

const STEP = 1 / 60;
const MAX_CATCH_UP = 0.25;

const light = createFSM<'red' | 'green' | 'amber'>({ initial: 'red' });
rules(light).after('red', 1, 'green').after('green', 1, 'amber').after('amber', 0.5, 'red');

let last: number | undefined;
let owed = 0;

function frame(now: number): void {
  owed += Math.min((now - (last ?? now)) / 1000, MAX_CATCH_UP);
  last = now;
  for (; owed >= STEP; owed -= STEP) light.update(STEP);

  document.body.textContent = light.state;
  requestAnimationFrame(frame);
}

requestAnimationFrame(frame);
