import type { ComponentProps, MouseEvent, ReactNode } from 'react';

/** It keeps no focus after the pointer's click, so that Space pauses and does not click it again. */
export function Button({ onClick, ...rest }: ComponentProps<'button'>): ReactNode {
  const click = (event: MouseEvent<HTMLButtonElement>): void => {
    onClick?.(event);
    if (event.detail) event.currentTarget.blur();
  };
  return <button type="button" className="button" onClick={click} {...rest} />;
}
