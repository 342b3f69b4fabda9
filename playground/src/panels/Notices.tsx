import type { ReactNode } from 'react';
import { dismiss, useNotices } from '../browser/notices';
import { Button } from '../controls/Button';
import { useQuestion } from '../work/files';

/** It takes a row of the page. That about the work at hand cannot be closed while it is true. */
export function UnsavedWarning(): ReactNode {
  const reason = useNotices(({ unsaved }) => Object.values(unsaved).find(Boolean));
  const files = useNotices(({ crowdedOut }) => [...new Set(crowdedOut)].join(', '));
  if (reason)
    return (
      <p className="unsaved" role="alert">
        Your work cannot be saved in this browser. Download it to keep it. {reason}
      </p>
    );
  return (
    files && (
      <p className="unsaved" role="alert">
        This browser has no room for {files}, which is under Earlier charts only until you leave
        this page. Choose it and Download it to keep it.{' '}
        <Button
          onClick={() => {
            useNotices.setState({ crowdedOut: [] });
          }}
        >
          Close
        </Button>
      </p>
    )
  );
}

export function Notice(): ReactNode {
  const notice = useNotices((state) => state.notice);
  return (
    notice && (
      <div
        className={`notice ${notice.kind}`}
        role={notice.kind === 'warning' ? 'alert' : 'status'}
      >
        <p>{notice.text}</p>
        <Button onClick={dismiss}>Close</Button>
      </div>
    )
  );
}

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
}

function closeQuestion(): void {
  useQuestion.setState({ question: undefined });
}

export function OpenQuestion(): ReactNode {
  const { question } = useQuestion();
  if (!question) return null;
  const { file, scene, lacking, answers } = question;
  return (
    <dialog ref={showModal} aria-label={`Open ${file}`} onClose={closeQuestion}>
      <h2>Where should {file} go?</h2>
      {lacking.length > 0 && <p>It names what {scene} lacks, so it needs mending to run there:</p>}
      <ul>
        {lacking.map(({ line, message }, index) => (
          <li key={index}>
            <b>Line {line}:</b> {message}
          </li>
        ))}
      </ul>
      <div className="row">
        {answers.map(({ title, choose }) => (
          <Button
            key={title}
            onClick={() => {
              closeQuestion();
              choose();
            }}
          >
            {title}
          </Button>
        ))}
        <Button onClick={closeQuestion}>Cancel</Button>
      </div>
    </dialog>
  );
}
