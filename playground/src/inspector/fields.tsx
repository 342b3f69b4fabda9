import { useId, useState, type ReactNode } from 'react';
import { Button } from '../panels/Button';

interface Props<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

export function Row({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="field">
      <span>{label}</span>
      <div>{children}</div>
    </div>
  );
}

/** It takes effect on Enter or on leaving, so that no half-typed name reaches the scene. */
export function TextBox({
  label,
  value,
  onChange,
  suggestions = [],
  placeholder,
}: Props<string> & { suggestions?: readonly string[]; placeholder?: string }): ReactNode {
  const [draft, setDraft] = useState<string>();
  const list = useId();
  const commit = (): void => {
    setDraft(undefined);
    if (draft !== undefined && draft.trim() !== value) onChange(draft.trim());
  };
  return (
    <>
      <input
        type="text"
        aria-label={label}
        value={draft ?? value}
        list={suggestions.length ? list : undefined}
        placeholder={placeholder}
        spellCheck={false}
        onChange={({ target }) => {
          setDraft(target.value);
        }}
        onBlur={commit}
        onKeyDown={({ key }) => {
          if (key === 'Enter') commit();
          if (key === 'Escape') setDraft(undefined);
        }}
      />
      <datalist id={list}>
        {suggestions.map((it) => (
          <option key={it} value={it} />
        ))}
      </datalist>
    </>
  );
}

export function TextField(props: Parameters<typeof TextBox>[0]): ReactNode {
  return (
    <Row label={props.label}>
      <TextBox {...props} />
    </Row>
  );
}

/** With `none`, there is an option of that name that stands for no value. */
export function Choice({
  label,
  value,
  options,
  none,
  onChange,
}: Props<string> & { options: readonly string[]; none?: string }): ReactNode {
  // A name that the chart has but should not is still shown.
  const all = value === '' || options.includes(value) ? options : [value, ...options];
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ target }) => {
        onChange(target.value);
      }}
    >
      {none !== undefined && <option value="">{none}</option>}
      {all.map((option) => (
        <option key={option} value={option}>
          {option}
        </option>
      ))}
    </select>
  );
}

export function ChoiceField(props: Parameters<typeof Choice>[0]): ReactNode {
  return (
    <Row label={props.label}>
      <Choice {...props} />
    </Row>
  );
}

export function Check({
  label,
  value,
  onChange,
  disabled,
}: Props<boolean> & { disabled?: boolean }): ReactNode {
  return (
    <label className="check">
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={({ target }) => {
          onChange(target.checked);
        }}
      />
      {label}
    </label>
  );
}

export function IconButton({
  label,
  ...rest
}: {
  label: string;
  children: string;
  disabled?: boolean;
  onClick: () => void;
}): ReactNode {
  return <Button className="icon" aria-label={label} title={label} {...rest} />;
}
