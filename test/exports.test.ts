// Every name here is a promise: later releases may add to the list, but not take from it.
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { ROOT, compile } from './compiler.js';

const NAMES = {
  '.': 'DataArgs Definition Departure FSM FSMError FSMErrorCode Having Hooks HooksOf Machine Options StateId Types Visit VisitOf WithContext createFSM defineFSM during',
  './rules': 'Rules Weighted canSend rules send weighted',
  './timing': 'buffer cooldown cooldownLeft dueIn fastForward realtime wait',
  './nest': 'NestOptions StateOf activePaths childOf finished jump nest onTreeChange stateOf',
  './stack': 'onPause onResume pop push stackOf unwind',
  './strategy': 'Strategy StrategyOptions scoresOf strategies',
  './sequence': 'Sequence sequence',
  './delegate': 'Delegate DelegateOptions delegate',
  './async': 'Arrival Outcome attempt onTransition precondition reached task',
  './store': 'Store StoreValue toStore',
  './bind': 'bind',
  './chart':
    'Chart ChartChild ChartError ChartProblem ChartRule ChartState Parts loadChart matchName parseChart parseTable',
  './save': 'Json MachineDetails SavedVisit Snapshot hydrate restore save',
  './inspect':
    'CheckResult ConnectOptions Connectable Description Edge Finding JumpDescription Link StateDescription Trace TraceEntry check connect describe explain toMermaid trace',
};

const subpaths = Object.keys(
  JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8')).exports,
).filter((path) => !path.endsWith('.json'));
const program = compile({
  all: subpaths.map((path) => `import '${path.replace('.', 'enum-fsm')}';`).join('\n'),
});
const checker = program.getTypeChecker();
const exported = program
  .getSourceFile(program.getRootFileNames()[0])
  .statements.map(({ moduleSpecifier }) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(moduleSpecifier)),
  );

it('exports exactly these names', () => {
  expect(
    Object.fromEntries(
      subpaths.map((path, index) => [
        path,
        exported[index]
          .map(({ name }) => name)
          .sort()
          .join(' '),
      ]),
    ),
  ).toEqual(NAMES);
});

it('documents every one of them', () => {
  const original = (symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  expect(
    exported
      .flat()
      .filter((symbol) => !original(symbol).getDocumentationComment(checker).length)
      .map(({ name }) => name),
  ).toEqual([]);
});
