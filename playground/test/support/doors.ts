// A game with two machines that can be edited, and the ways to look at what became of an edit.
import { expect } from 'vitest';
import { button, enter, laidOut, page, selectRule } from './browser';

/** `sessionStorage.chart` is another chart to begin with. `trouble` is awaited by each edit. */
export const TWO_DOORS = `
  import { createFSM } from 'enum-fsm';
  import { loadChart } from 'enum-fsm/chart';
  import { connect } from 'enum-fsm/inspect';
  import { send } from 'enum-fsm/rules';

  const first = JSON.parse(sessionStorage.chart ?? 'null') ?? {
    version: 1,
    initial: 'shut',
    states: { shut: { rules: [{ event: 'push', to: 'open' }] }, open: {} },
  };
  const charts = {};
  function editable(name) {
    const machine = createFSM();
    const onEdit = async (edited) => {
      await window.trouble?.();
      loadChart(machine, edited);
      charts[name] = edited;
    };
    loadChart(machine, (charts[name] = first));
    return { machine: machine.start(), chart: first, onEdit };
  }
  const machines = { door: editable('door'), gate: editable('gate') };
  const link = connect(machines, { url: PLAYGROUND });
  Object.assign(window, { link, machines, charts, send, door: machines.door.machine });`;

export const verdict = () => page.locator('.text-panel .verdict').innerText();
export const chartText = () => page.getByLabel('Chart text').innerText();
export const eventIn = (game) => game.evaluate('charts.door.states.shut.rules[0].event');
export const running = () => expect.poll(verdict).toBe('Running');

export async function changeEvent(from: string, to: string) {
  await selectRule(`on ${from}`);
  await enter('Event', to);
}

export async function chooseMachine(name: string) {
  await button(name).click();
  await page.getByRole('heading', { name: `${name}.json` }).waitFor();
  await laidOut();
}

/** The newest is 0. */
export async function chooseEarlier(index = 0) {
  await page.getByLabel('Earlier charts').selectOption({ index: index + 1 });
  await laidOut();
}
