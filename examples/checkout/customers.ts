import { setImmediate as nextTurn } from 'node:timers/promises';
import { attempt, reached } from 'enum-fsm/async';
import { hydrate } from 'enum-fsm/save';
import { createOrder, type Order, type Shop } from './order.js';

const DT = 0.25;

/** One customer's order, and a log of what happens to it. */
class Page {
  readonly lines: string[] = [];
  order: Order;
  private time = 0;

  constructor(shop?: Partial<Shop>) {
    this.order = this.follow(createOrder(shop).start());
  }

  /** What the button does. */
  async pay(): Promise<void> {
    this.say('clicks Pay');
    const outcome = await attempt(this.order, 'paying');
    if (!outcome.ok) {
      this.say(`  ${outcome.reason}: ${outcome.message}`);
      return;
    }
    const { state, data } = await reached(this.order, ['paid', 'unconfirmed']);
    this.say(state === 'paid' ? `  receipt ${data.receipt}` : '  no answer from the bank');
  }

  cancel(): void {
    this.say('clicks Cancel');
    this.order.go('cancelled');
  }

  /** Leaves the old machine behind, as a closed page does, and goes on from its row. */
  reload(): void {
    const { state, time, context } = this.order;
    const row = { state, time, data: this.order.dataIn('paid') };
    this.say(`reloads ${JSON.stringify(row)}`);
    this.order = this.follow(createOrder(context));
    hydrate(this.order, row);
  }

  async pass(seconds: number): Promise<void> {
    for (let left = seconds; left > 0; left -= DT) {
      await nextTurn();
      this.time += DT;
      this.order.update(DT);
      await nextTurn();
    }
  }

  private follow(order: Order): Order {
    order.onChange((to, from) => {
      this.say(`  ${String(from)} → ${String(to)}`);
    });
    return order;
  }

  private say(text: string): void {
    this.lines.push(`${this.time.toFixed(2).padStart(6)}  ${text}`);
  }
}

interface Customer {
  readonly title: string;
  readonly shop?: Partial<Shop>;
  /** What follows the first click on Pay. */
  readonly next?: (page: Page) => unknown;
  /** How many seconds later. */
  readonly after?: number;
}

const CUSTOMERS: readonly Customer[] = [
  { title: 'The last one is gone', shop: { stock: 0 } },
  { title: 'A double click', after: 0.25, next: (page) => void page.pay() },
  {
    title: 'A cancel during the stock check',
    after: 0.25,
    next(page) {
      page.cancel();
    },
  },
  { title: 'A bank that hangs', shop: { bankDelay: 60 } },
  {
    title: 'A reload during the charge',
    after: 1,
    next(page) {
      page.reload();
      void page.pay();
    },
  },
];

/** Plays each customer, and returns the log. */
export async function playCheckout(): Promise<string> {
  const logs: string[] = [];
  for (const { title, shop, after = 0, next } of CUSTOMERS) {
    const page = new Page(shop);
    void page.pay();
    await page.pass(after);
    next?.(page);
    await page.pass(10);
    const { state, context } = page.order;
    const end = `Ends in ${state}. Charges: ${String(context.charges)}.`;
    logs.push([title, ...page.lines, end].join('\n'));
  }
  return logs.join('\n\n');
}
