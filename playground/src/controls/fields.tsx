import type { ReactNode } from 'react';
import { Button } from './Button';
import { List } from './List';
import { TextBox, type TextBoxProps } from './TextBox';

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

export function TextField(props: TextBoxProps): ReactNode {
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
    <List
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
    </List>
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
