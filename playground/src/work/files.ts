import { guessInitial, parseFile } from '../chart/text';
import { messageOf, tell, warn } from './notices';
import type { Sheet } from './sheet';
import { workspaceOf, type Workspace } from './workspace';

/** Opens a table or chart in this scene if it fits, else under "Your chart". A bad one changes nothing. */
export async function openFile(file: File, current: Workspace): Promise<void> {
  try {
    const chart = parseFile(file.name, new Uint8Array(await file.arrayBuffer()));
    const fits = current.accepts(chart);
    const target = fits ? current : workspaceOf('own');
    if (!fits) target.rehearse(chart);

    const news = [`Opened ${file.name}. Undo brings back the chart before it.`];
    if (!fits && current.scenario.parts)
      news.push(
        `It names inputs or actions that ${current.scenario.title} lacks, so it runs here.`,
      );
    if (chart.initial === undefined) {
      chart.initial = guessInitial(chart);
      news.push(`It names no initial state, so "${chart.initial ?? ''}" is set as that.`);
    }
    target.sheet.replace(chart);
    target.restart();
    location.hash = target.id;
    tell(news.join('\n'));
  } catch (error) {
    warn(`${file.name} was not opened.\n${messageOf(error)}`);
  }
}

export function download(sheet: Sheet): void {
  const { text, problems } = sheet.store.getState();
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  link.download = `${sheet.name}.json`;
  link.click();
  URL.revokeObjectURL(link.href);
  if (problems.length)
    warn(`${link.download} has the faults marked here, and will not load as it is.`);
}
