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
import { Transaction, type ChangeSpec, type Text } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { ChartProblem } from 'enum-fsm/chart';
import { findNodeAtLocation, getLocation, parseTree } from 'jsonc-parser';
import { addressOf, itemPath, type Path } from '../chart/path';
import type { Sheet, SheetState } from '../work/sheet';

const COLORS = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--text)' },
  { tag: tags.string, color: 'var(--accent)' },
  { tag: [tags.number, tags.bool], color: 'var(--good)' },
]);

const FROM_SHEET = { annotations: Transaction.remote.of(true) };

/** Returns the function that takes the editor away again. */
export function mountEditor(parent: HTMLElement, sheet: Sheet): () => void {
  const onUpdate = ({ docChanged, transactions, state }: ViewUpdate): void => {
    if (transactions.some((it) => it.annotation(Transaction.remote))) return;
    const text = state.doc.toString();
    if (docChanged) sheet.type(text);
    else if (
      transactions.some((it) => it.isUserEvent('select')) &&
      sheet.store.getState().isEditable
    )
      sheet.select(itemPath(addressOf(getLocation(text, state.selection.main.head).path)));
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
      keymap.of(defaultKeymap),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Chart text' }),
      EditorView.updateListener.of(onUpdate),
    ],
  });

  const follow = ({ text, problems, selection }: SheetState, before?: SheetState): void => {
    const shown = view.state.doc.toString();
    if (shown !== text) view.dispatch({ changes: difference(shown, text), ...FROM_SHEET });
    if (problems !== before?.problems)
      view.dispatch(
        setDiagnostics(
          view.state,
          problems.map((it) => diagnosticOf(it, view.state.doc)),
        ),
      );
    if (selection?.length && selection !== before?.selection && !view.hasFocus)
      reveal(view, selection);
  };
  follow(sheet.store.getState());
  const unsubscribe = sheet.store.subscribe(follow);
  return () => {
    unsubscribe();
    view.destroy();
  };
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

function diagnosticOf({ line = 1, message }: ChartProblem, doc: Text): Diagnostic {
  const { to, text } = doc.line(Math.min(line, doc.lines));
  return { from: to - text.trimStart().length, to, severity: 'error', message };
}

function reveal(view: EditorView, path: Path): void {
  const tree = parseTree(view.state.doc.toString());
  const anchor = tree && findNodeAtLocation(tree, [...path])?.offset;
  if (anchor === undefined) return;
  const effects = EditorView.scrollIntoView(anchor, { y: 'start', yMargin: 40 });
  view.dispatch({ selection: { anchor }, effects, ...FROM_SHEET });
}
