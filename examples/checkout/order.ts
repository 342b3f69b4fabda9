import { defineFSM, type Machine } from 'enum-fsm';
import { precondition } from 'enum-fsm/async';
import { rules } from 'enum-fsm/rules';
import { wait } from 'enum-fsm/timing';

export type State = 'cart' | 'paying' | 'paid' | 'unconfirmed' | 'cancelled';

/** Stands in for a warehouse and a bank. Their delays are waits, so that every run is the same. */
export interface Shop {
  stock: number;
  /** How many seconds the bank takes to answer. */
  bankDelay: number;
  charges: number;
}

interface Types {
  context: Shop;
  data: { paid: { receipt: string } };
}

export type Order = Machine<State, Types>;

const STOCK_DELAY = 0.5;
const BANK_TIMEOUT = 5;

const order = defineFSM<State, Types>({ name: 'order', initial: 'cart' }).allow({
  cart: ['paying', 'cancelled'],
  paying: ['paid', 'unconfirmed'],
  paid: [],
  unconfirmed: [],
  cancelled: [],
});

// Asking does no harm, so it can be a check: the order stays in the cart, and can be cancelled.
precondition(order, 'cart', 'paying', async (visit) => {
  await wait(visit, STOCK_DELAY);
  return visit.context.stock > 0 || 'Sold out';
});

// A charge cannot be undone, so it has a state of its own, with no edge to `cancelled`.
// It is no `task`, which would run again after a restore, and charge twice.
order.on('paying', {
  async enter(visit) {
    const receipt = `R-${String(++visit.context.charges)}`;
    await wait(visit, visit.context.bankDelay);
    visit.go('paid', { receipt });
  },
});

// The bank may have taken the money all the same, so this is no way back to the cart.
rules(order).after('paying', BANK_TIMEOUT, 'unconfirmed');

export function createOrder(shop: Partial<Shop> = {}): Order {
  return order.spawn({ stock: 1, bankDelay: 1, charges: 0, ...shop });
}
