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

/** The library as one object with the exports of every subpath, so that a test can replace some. */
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
