// What one load of the playground's page has asked for, and has yet to be told.
import type { Edit, News, Verdict, Watch } from './messages.js';
import { Reporter } from './reporter.js';
import type { Roster } from './roster.js';

/** In frames. A game that spawns in every frame would otherwise send its whole list in each. */
const LIST_EVERY = 15;

export class Feed {
  private wish: Watch | undefined;
  private reporter: Reporter | undefined;
  private listedEdition = -1;
  private framesToList = 0;
  private verdicts: Verdict[] = [];

  constructor(
    readonly viewer: string,
    private readonly roster: Roster,
  ) {}

  watch(wish: Watch): void {
    this.wish = wish;
    this.framesToList = 0;
    this.follow();
    this.reporter?.explain(wish.state);
  }

  /** Resolves when the verdict is among the news. */
  edit(edit: Edit): Promise<void> {
    const { roster } = this;
    return (roster.editing = roster.editing.then(async () => {
      const verdict = await roster.edit(edit);
      if (!verdict.problems.length && edit.name === this.reporter?.name) this.reporter.noteChart();
      this.verdicts.push(verdict);
      this.reviewShape();
    }));
  }

  reviewShape(): void {
    this.reporter?.reviewShape();
  }

  /** Traces the machine that now has the chosen name, and no other. */
  follow(): void {
    const { name = null, state = null } = this.wish ?? {};
    const member = name === null ? undefined : this.roster.members.get(name);
    if (member === this.reporter?.member) return;
    this.stop();
    if (name === null || !member) return;
    this.reporter = new Reporter(name, member);
    this.reporter.explain(state);
  }

  stop(): void {
    this.reporter?.stop();
    this.reporter = undefined;
  }

  /** Called once a frame. */
  news(): News | undefined {
    const { roster, verdicts } = this;
    const report = this.reporter?.report();
    const isListDue = roster.edition !== this.listedEdition && this.framesToList-- <= 0;
    if (!report && !isListDue && !verdicts.length) return undefined;

    const news: News = report ? { report } : {};
    if (isListDue) {
      news.names = Array.from(roster.members.keys());
      this.listedEdition = roster.edition;
      this.framesToList = LIST_EVERY;
    }
    if (verdicts.length) news.verdicts = verdicts.splice(0);
    return news;
  }
}
