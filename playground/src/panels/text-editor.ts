// A CodeMirror editor that a sheet drives. It has no history of its own: the sheet has the only one.
import { defaultKeymap } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import {
  HighlightStyle,
  bracketMatching,
  indentOnInput,
  syntaxHighlighting,
} from '@codemirror/language';
import { lintGutter, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { search, searchKeymap } from '@codemirror/search';
import { Transaction, type ChangeSpec, type SelectionRange, type Text } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { findNodeAtLocation, getLocation, parseTree } from 'jsonc-parser';
import { addressOf, itemPath, type Path } from '../chart/path';
import type { Problem } from '../chart/problems';
import type { Sheet, SheetState } from '../work/sheet';

const COLORS = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--text)' },
  { tag: tags.string, color: 'var(--accent)' },
  { tag: [tags.number, tags.bool], color: 'var(--good)' },
]);

/** Above a line that is scrolled to, in pixels. */
const MARGIN = 40;
const FROM_SHEET = { annotations: Transaction.remote.of(true) };

export function mountEditor(
  parent: HTMLElement,
  sheet: Sheet,
): { view: EditorView; unmount: () => void } {
  const onUpdate = ({ docChanged, transactions, state }: ViewUpdate): void => {
    if (transactions.some((it) => it.annotation(Transaction.remote))) return;
    const text = state.doc.toString();
    const isBy = (event: string): boolean => transactions.some((it) => it.isUserEvent(event));
    if (docChanged) sheet.type(text);
    else if (isBy('select') && sheet.store.getState().isEditable) {
      const path = itemPath(addressOf(getLocation(text, state.selection.main.head).path));
      if (isBy('select.search')) sheet.seek(path);
      else sheet.select(path);
    }
  };
  const apply = (): boolean => {
    sheet.apply();
    return true;
  };
  const view = new EditorView({
    parent,
    extensions: [
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      indentOnInput(),
      bracketMatching(),
      json(),
      syntaxHighlighting(COLORS),
      search({ top: true }),
      keymap.of([{ key: 'Mod-Enter', run: apply }, ...searchKeymap, ...defaultKeymap]),
      EditorView.lineWrapping,
      EditorView.scrollHandler.of(scrollAlone),
      EditorView.contentAttributes.of({ 'aria-label': 'Chart text' }),
      EditorView.updateListener.of(onUpdate),
    ],
  });

  const follow = (
    { version: { text }, problems, selection }: SheetState,
    before?: SheetState,
  ): void => {
    const shown = view.state.doc.toString();
    if (shown !== text) view.dispatch({ changes: difference(shown, text), ...FROM_SHEET });
    if (problems !== before?.problems)
      view.dispatch(
        setDiagnostics(
          view.state,
          problems.map((it) => diagnosticOf(it, view.state.doc)),
        ),
      );
    if (
      selection?.length &&
      selection !== before?.selection &&
      !parent.contains(document.activeElement)
    )
      reveal(view, selection);
  };
  follow(sheet.store.getState());
  const unsubscribe = sheet.store.subscribe(follow);
  return {
    view,
    unmount() {
      unsubscribe();
      view.destroy();
    },
  };
}

export function goToLine(view: EditorView, line: number): void {
  const { from } = view.state.doc.line(Math.min(line, view.state.doc.lines));
  moveTo(view, from);
  view.focus();
}

/** Only the part that differs is replaced, so that the cursor and the scrolling stay. */
function difference(old: string, fresh: string): ChangeSpec {
  const most = Math.min(old.length, fresh.length);
  let from = 0;
  while (from < most && old[from] === fresh[from]) from++;
  let tail = 0;
  while (tail < most - from && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: fresh.slice(from, fresh.length - tail) };
}

function diagnosticOf({ line = 1, message, isDoubt }: Problem, doc: Text): Diagnostic {
  const { to, text } = doc.line(Math.min(line, doc.lines));
  return {
    from: to - text.trimStart().length,
    to,
    severity: isDoubt ? 'warning' : 'error',
    message,
  };
}

function reveal(view: EditorView, path: Path): void {
  const tree = parseTree(view.state.doc.toString());
  const anchor = tree && findNodeAtLocation(tree, [...path])?.offset;
  if (anchor !== undefined) moveTo(view, anchor);
}

/** CodeMirror would scroll the page too, away from where the user is working. */
function scrollAlone(view: EditorView, { head }: SelectionRange): boolean {
  if (view.dom.contains(document.activeElement)) return false;
  view.scrollDOM.scrollTop = view.lineBlockAt(head).top - MARGIN;
  return true;
}

function moveTo(view: EditorView, anchor: number): void {
  const effects = EditorView.scrollIntoView(anchor, { y: 'start', yMargin: MARGIN });
  view.dispatch({ selection: { anchor }, effects, ...FROM_SHEET });
}
