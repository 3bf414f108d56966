import { boolType } from 'wesl/core';
import * as make from '../make.ts';
import type { Statement } from '../tree.ts';
import { completes, mapBlocks, rewriteStatements, statementsIn } from '../walk.ts';

const mayReturn = (statement: Statement): boolean => statementsIn([statement]).some(({ kind }) => kind === 'goto');

/** Takes an inlined body whose returns are gotos, and makes each of them skip the rest. */
export function withoutEarlyReturns(body: Statement[]): Statement[] {
  const flag = make.local('hasReturned', boolType);
  const hasReturned = make.use(flag);
  const noteReturn = make.assign(hasReturned, make.bool(true));

  const breakingOut = (block: Statement[]): Statement[] =>
    rewriteStatements(block, (statement) => {
      if (statement.kind === 'goto') return [noteReturn, make.BREAK];
      const stopsBreaks = statement.kind === 'loop' || statement.kind === 'switch';
      const holdsReturn = stopsBreaks && statementsIn([statement]).some(isNote);
      return holdsReturn ? [statement, make.when(hasReturned, [make.BREAK])] : [statement];
    });
  const isNote = (each: Statement): boolean => each.kind === 'assign' && each.target === hasReturned;

  const skipping = (block: Statement[]): Statement[] => {
    const at = block.findIndex(mayReturn);
    if (at < 0) return block;
    const [before, statement, rest] = [block.slice(0, at), block[at], block.slice(at + 1)];
    if (statement.kind === 'goto') return [...before, noteReturn];
    if (statement.kind === 'if' && !(completes(statement.accept) && completes(statement.reject)))
      return [...before, mapBlocks(statement, (inner) => skipping(completes(inner) ? [...inner, ...rest] : inner))];
    const lowered = mapBlocks(statement, statement.kind === 'if' ? skipping : breakingOut);
    return [...before, lowered, make.when(make.not(hasReturned), skipping(rest))];
  };
  return [make.declare(flag), ...skipping(body)];
}
