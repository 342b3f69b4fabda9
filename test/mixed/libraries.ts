import * as core from 'enum-fsm';
import * as async from 'enum-fsm/async';
import * as bind from 'enum-fsm/bind';
import * as chart from 'enum-fsm/chart';
import * as delegate from 'enum-fsm/delegate';
import * as inspect from 'enum-fsm/inspect';
import * as nest from 'enum-fsm/nest';
import * as rules from 'enum-fsm/rules';
import * as save from 'enum-fsm/save';
import * as sequence from 'enum-fsm/sequence';
import * as stack from 'enum-fsm/stack';
import * as store from 'enum-fsm/store';
import * as strategy from 'enum-fsm/strategy';
import * as timing from 'enum-fsm/timing';
import * as first from '../fixtures/releases/0.1.0.js';
import * as second from '../fixtures/releases/0.2.0.js';
import * as third from '../fixtures/releases/0.3.0.js';

/** The frozen releases, by version. */
export const RELEASES = { '0.1.0': first, '0.2.0': second, '0.3.0': third };

/** Whether a release has what came with the version `since`. No release stands for the source. */
export function isInRelease({ since = '0.1.0' }, release) {
  return !release || since.localeCompare(release, 'en', { numeric: true }) <= 0;
}

/** The source, in the shape of a frozen release: one object with the exports of every subpath. */
export const current = {
  ...core,
  ...async,
  ...bind,
  ...chart,
  ...delegate,
  ...inspect,
  ...nest,
  ...rules,
  ...save,
  ...sequence,
  ...stack,
  ...store,
  ...strategy,
  ...timing,
};
