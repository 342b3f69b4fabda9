import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { playCheckout } from '../../examples/checkout/customers.js';

const log = await playCheckout();

const storyOf = (title) => log.split('\n\n').find((story) => story.startsWith(title));

it.each([
  {
    title: 'The last one is gone',
    event: '0.50    vetoed: Sold out',
    end: 'Ends in cart. Charges: 0.',
  },
  { title: 'A double click', event: '0.25    busy', end: 'Ends in paid. Charges: 1.' },
  { title: 'A cancel', event: '0.25    superseded', end: 'Ends in cancelled. Charges: 0.' },
  {
    title: 'A bank that hangs',
    event: '5.50    no answer from the bank',
    end: 'Ends in unconfirmed. Charges: 1.',
  },
  {
    title: 'A reload',
    event: '5.50    paying → unconfirmed',
    end: 'Ends in unconfirmed. Charges: 1.',
  },
])('$title: $end', ({ title, event, end }) => {
  expect(storyOf(title)).toContain(event);
  expect(storyOf(title)).toContain(end);
});

it('is what the command line prints, on the built library', () => {
  const args = ['--import', 'tsx', 'examples/main.ts', 'checkout'];

  const output = execFileSync(process.execPath, args, { encoding: 'utf8' });

  expect(output).toBe(`${log}\n`);
});
