import type { KeyboardEvent, ReactNode, Ref } from 'react';
import { useDraft } from '../work/useDraft';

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
  const { draft, setDraft, isResumed } = useDraft(label, value);
  const commit = (): void => {
    setDraft(undefined);
    if (draft !== undefined && draft.trim() !== value) onChange(draft.trim());
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, ctrlKey, metaKey, nativeEvent } = event;
    if (nativeEvent.isComposing) return;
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
        autoFocus={isResumed}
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
          if (draft !== undefined && isResumed)
            target.setSelectionRange(draft.length, draft.length);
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
