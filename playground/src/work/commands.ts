// What the toolbar, the forms and the keyboard can all do to a sheet.
import { addState, addSubMachine, remove, removeWay } from '../chart/edits';
import { ANY_STATE, addressOf, valueAt, type Address } from '../chart/path';
import type { Sheet, SheetState } from './sheet';

/** What is selected, unless an undo or an edit of the text has taken it away. */
export function selectedIn({ chart, selection }: SheetState): Address {
  if (!selection) return { machine: [] };
  const exists = !chart || valueAt(chart, selection) !== undefined;
  return exists ? addressOf(selection) : { machine: [] };
}

/** The state whose exit is selected, as the sub-machine's `exits` spell it. */
export function selectedExit(state: SheetState): string | undefined {
  const { machine } = selectedIn(state);
  const [key, name] = state.selection?.slice(machine.length) ?? [];
  return machine.length && key === 'exits' && typeof name === 'string' ? name : undefined;
}

export function canNest({ state, rule }: Address): boolean {
  return state !== undefined && state !== ANY_STATE && rule === undefined;
}

export function canDelete({ machine, state }: Address): boolean {
  return state !== undefined || machine.length > 0;
}

function seekSelected(sheet: Sheet, isNew: boolean): void {
  sheet.seek(sheet.store.getState().selection ?? [], { isNew });
}

/** Into the selected machine, or beside the selected state. */
export function addStateTo(sheet: Sheet, name?: string): void {
  const { machine } = selectedIn(sheet.store.getState());
  if (sheet.edit((chart) => addState(chart, machine, name)))
    seekSelected(sheet, name === undefined);
}

export function nestInSelected(sheet: Sheet): void {
  const { machine, state } = selectedIn(sheet.store.getState());
  if (state !== undefined && sheet.edit((chart) => addSubMachine(chart, machine, state)))
    seekSelected(sheet, false);
}

export function deleteSelected(sheet: Sheet): void {
  const address = selectedIn(sheet.store.getState());
  const { selection = [] } = sheet.store.getState();
  if (!canDelete(address)) return;
  const depth = selection.length - address.machine.length;
  // The entry pill is no part of the chart, and must not take its whole machine with it.
  if (address.state === undefined && depth === 1) return;
  sheet.edit((chart) => {
    if (address.state === undefined && depth === 2) removeWay(chart, selection);
    else remove(chart, address);
    return [];
  });
}
