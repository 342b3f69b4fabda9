import { useState, type KeyboardEvent, type ReactNode, type Ref } from 'react';
import { useSheet } from '../work/editing';

const COMPOSING = 229;

export interface TextBoxProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  placeholder?: string;
  autoFocus?: boolean;
  ref?: Ref<HTMLTextAreaElement>;
}

/**
 * One line of text, which wraps so that all of it can be read. It takes effect on Enter or on
 * leaving, so that nothing half typed reaches the scene.
 */
export function TextBox({ label, value, onChange, ...rest }: TextBoxProps): ReactNode {
  const { drafts } = useSheet();
  const [resumed] = useState(() => drafts.textFor(label, value));
  const [draft, showDraft] = useState(resumed);
  const setDraft = (text: string | undefined): void => {
    drafts.note(label, value, text);
    showDraft(text);
  };
  const commit = (): void => {
    if (draft === undefined) return;
    setDraft(undefined);
    if (draft.trim() !== value) onChange(draft.trim());
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, ctrlKey, metaKey, nativeEvent } = event;
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Safari has no other sign on the Enter that ends a composition.
    if (nativeEvent.isComposing || nativeEvent.keyCode === COMPOSING) return;
    // With nothing typed, Undo is the chart's.
    const isUndo = (ctrlKey || metaKey) && key.toLowerCase() === 'z' && draft !== undefined;
    if (key === 'Enter') commit();
    else if (key === 'Escape' || isUndo) setDraft(undefined);
    else return;
    event.preventDefault();
  };
  return (
    <span className="text-box" data-text={draft ?? value}>
      <textarea
        autoFocus={resumed !== undefined}
        {...rest}
        rows={1}
        aria-label={label}
        value={draft ?? value}
        spellCheck={false}
        autoCapitalize="off"
        enterKeyHint="done"
        onChange={({ target }) => {
          setDraft(target.value.replaceAll('\n', ' '));
        }}
        onFocus={({ target }) => {
          if (draft && resumed) target.setSelectionRange(draft.length, draft.length);
        }}
        onBlur={() => {
          // A look at another window finishes nothing.
          if (document.hasFocus()) commit();
        }}
        onKeyDown={onKeyDown}
      />
    </span>
  );
}
