import type { ReactNode } from 'react';
import { warn } from '../browser/notices';
import { REMAIN } from '../chart/names';
import { Choice, IconButton, TextField } from '../controls/fields';
import { TextBox } from '../controls/TextBox';

export function Cases({
  cases,
  targets,
  onChange,
}: {
  cases: Record<string, string>;
  targets: string[];
  onChange: (cases: Record<string, string>) => void;
}): ReactNode {
  const pairs = Object.entries(cases);
  const splice = (index: number, ...fresh: [string, string][]): void => {
    const next = pairs.toSpliced(index, 1, ...fresh);
    if (new Set(next.map(([value]) => value)).size < next.length)
      warn('This switch has that case already.');
    else onChange(Object.fromEntries(next));
  };
  return (
    <>
      {pairs.map(([value, to], index) => (
        <div className="item" key={index}>
          <TextBox
            label="Case"
            value={value}
            onChange={(next) => {
              splice(index, [next, to]);
            }}
          />
          <Choice
            label="Go to"
            value={to}
            options={targets}
            onChange={(next) => {
              splice(index, [value, next]);
            }}
          />
          <IconButton
            label="Remove case"
            onClick={() => {
              splice(index);
            }}
          >
            ×
          </IconButton>
        </div>
      ))}
      <TextField
        label="New case"
        placeholder="a value"
        value=""
        onChange={(value) => {
          splice(pairs.length, [value, REMAIN]);
        }}
      />
    </>
  );
}
