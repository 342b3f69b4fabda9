import { finished } from '../nest/index.js';
import { checkHook, quote, type Graph, type Visit } from '../seam/index.js';
import { compile, type Reader } from './compile.js';
import { ExpressionError, operatorHint, parseExpression } from './expression.js';
import { Names } from './names.js';
import { excerpt, type Place, type Report } from './problems.js';

const BUILT_INS = new Names<Reader>([
  ['time', (visit: Visit) => visit.time],
  ['finished', finished],
]);

const INSTEAD_OF_BOOLEANS =
  'Write the input alone, or with ! before it for false. For a rule that always holds, write 1.';

/** Stands in for what a faulty chart lacks, so that the search for faults can go on. */
const MISSING: Reader = () => undefined;

/** Looks a name up in the first table that has it, and reports one that is unknown or ambiguous. */
export function lookUp<Thing>(
  report: Report,
  place: Place,
  what: string,
  name: string,
  ...tables: Names<Thing>[]
): Thing | undefined {
  const matches = tables.map((table) => table.match(name)).find(({ length }) => length) ?? [];
  if (matches.length === 1) return matches[0]?.[0];
  if (matches.length)
    report.add(
      place,
      `${what} ${excerpt(name)} could be ${matches.map(([, known]) => quote(known)).join(' or ')}.`,
    );
  else report.unknown(place, what, name, namesIn(tables));
  return undefined;
}

function* namesIn(tables: readonly Names<unknown>[]): Iterable<string> {
  for (const table of tables) yield* table.all();
}

/** The inputs and actions that a chart may name. */
export class Vocabulary {
  private readonly inputs: Names<unknown>;
  private readonly actions: Names<unknown>;

  constructor(
    private readonly graph: Graph,
    { inputs = {}, actions = {} }: { inputs?: object; actions?: object },
    readonly report: Report,
  ) {
    this.inputs = new Names(Object.entries(inputs));
    this.actions = new Names(Object.entries(actions));
  }

  action(place: Place<string>): Reader {
    return this.find(place, 'action', place.value, this.actions);
  }

  /** Compiles an expression. A lone input is used as it is, however it is spelled. */
  condition(place: Place<string>): Reader {
    const text = place.value;
    if (this.inputs.has(text)) return this.input(place, text);
    try {
      const expression = parseExpression(text);
      if (expression.kind === 'name') return this.input(place, expression.name);
      return compile(expression, (name) => this.input(place, name));
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      const fault = `in the condition ${excerpt(text)}, ${error.message}.`;
      const hint = operatorHint(text);
      this.report.add(place, hint ? `${fault} ${hint}` : fault);
      return MISSING;
    }
  }

  private input(place: Place, name: string): Reader {
    if (BUILT_INS.has(name) && !this.inputs.has(name))
      return this.find(place, 'input', name, BUILT_INS);
    if (/^(true|false)$/i.test(name) && !this.inputs.match(name).length) {
      this.report.add(place, `a condition has no ${quote(name)}. ${INSTEAD_OF_BOOLEANS}`);
      return MISSING;
    }
    return this.find(place, 'input', name, this.inputs, BUILT_INS);
  }

  private find(place: Place, what: string, name: string, ...tables: Names<unknown>[]): Reader {
    const part = lookUp(this.report, place, what, name, ...tables);
    if (typeof part === 'function') {
      checkHook(this.graph, `the ${what} ${excerpt(name)}`, part);
      return part as Reader;
    }
    const isNamed = tables.some((table) => table.match(name).length === 1);
    if (isNamed) this.report.add(place, `${what} ${excerpt(name)} is not a function.`);
    return MISSING;
  }
}
