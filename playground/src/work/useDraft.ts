import { useEffect, useState } from 'react';
import type { Draft } from '../browser/draft';
import { useSheet } from './editing';
import type { Sheet } from './sheet';

interface Typing {
  /** What has been typed and not yet finished. */
  draft: string | undefined;
  setDraft: (draft: string | undefined) => void;
  /** Whether the field began with a draft, and so should have the focus again. */
  isResumed: boolean;
}

function placeOf(sheet: Sheet, label: string, value: string): Omit<Draft, 'text'> {
  return { selection: sheet.store.getState().selection?.slice(), label, value };
}

/** The unfinished text of a field, which outlasts a reload. */
export function useDraft(label: string, value: string): Typing {
  const sheet = useSheet();
  const [resumed] = useState(() => sheet.drafts.textFor(placeOf(sheet, label, value)));
  const [draft, setDraft] = useState(resumed);
  useEffect(() => {
    if (draft === undefined) return;
    sheet.drafts.forget();
    const leave = (): void => {
      sheet.drafts.leave({ ...placeOf(sheet, label, value), text: draft });
    };
    addEventListener('pagehide', leave);
    return () => {
      removeEventListener('pagehide', leave);
    };
  }, [sheet, label, value, draft]);
  return { draft, setDraft, isResumed: resumed !== undefined };
}
