import { create } from 'zustand';
import { messageOf, tell, warn } from '../browser/notices';
import { withLayout } from '../chart/pins';
import { canRun, problemsOf, type Problem } from '../chart/problems';
import { readFile, type Reading } from '../chart/text';
import type { Sheet } from './sheet';
import { fileNameOf } from './version';
import { workspaceOf, type Workspace } from './workspace';

/** A file that could go to several places. */
export interface Question {
  file: string;
  scene: string;
  /** What it names that the scene lacks. */
  lacking: Problem[];
  answers: { title: string; choose: () => void }[];
}

export const useQuestion = create<{ question?: Question }>(() => ({}));

/** Opens a table or chart, and asks where if that is not plain. An unreadable one changes nothing. */
export async function openFile(file: File, current: Workspace): Promise<void> {
  let reading: Reading;
  try {
    reading = readFile(file.name, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    warn(`${file.name} was not opened.\n${messageOf(error)}`);
    return;
  }
  const own = workspaceOf('own');
  const here = current.scenario.charts ? current : own;
  const problemsIn = (workspace: Workspace): Problem[] =>
    problemsOf(() => {
      if (reading.chart) workspace.rehearse(workspace.sheet.name, reading.chart);
    });
  const anywhere = problemsIn(own).map(({ message }) => message);
  const lacking = problemsIn(here).filter(({ message }) => !anywhere.includes(message));
  if (!lacking.length && here.sheets.length === 1) {
    put(reading, file.name, here, here.sheet);
    return;
  }

  const answer = (title: string, where: Workspace, sheet: Sheet): Question['answers'][number] => ({
    title,
    choose() {
      put(reading, file.name, where, sheet);
    },
  });
  const answers = [
    ...here.sheets.map((sheet) => answer(`Open as the ${sheet.name}'s chart`, here, sheet)),
    answer(`Open under ${own.scenario.title}`, own, own.sheet),
  ];
  useQuestion.setState({
    question: { file: file.name, scene: here.scenario.title, lacking, answers },
  });
}

function put({ text, pins, notes }: Reading, file: string, where: Workspace, sheet: Sheet): void {
  where.replace(sheet, { text, pins, file: `${file.replace(/(?<=.)\.[^.]*$/, '')}.json` });
  location.hash = where.id;
  const faults = canRun(sheet.store.getState()) ? [] : ['It runs once its faults are mended.'];
  const place = `${where.scenario.title}${where.sheets.length > 1 ? `, for the ${sheet.name}` : ''}`;
  tell([`Opened ${file} under ${place}.`, ...notes, ...faults].join('\n'));
}

export function download(sheet: Sheet): void {
  const { text, pins } = sheet.version;
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([withLayout(text, pins)], { type: 'application/json' }));
  link.download = fileNameOf(sheet);
  link.click();
  URL.revokeObjectURL(link.href);
  if (!canRun(sheet.store.getState()))
    warn(`${link.download} has the faults marked here. It opens here, but a game will refuse it.`);
}
