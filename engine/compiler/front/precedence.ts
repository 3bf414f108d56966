import type { ExpressionElem } from 'wesl/core';

type Binary = ExpressionElem & { kind: 'binary-expression' };

const LOOSEST_FIRST = ['||', '&&', '|', '^', '&', '== != < <= > >=', '<< >>', '+ -', '* / %'];
const LEVELS = new Map(LOOSEST_FIRST.flatMap((group, level) => group.split(' ').map((each) => [each, level] as const)));

const levelOf = ({ operator }: Binary): number => LEVELS.get(operator.value) as number;

/**
 * WESL's parser reads `a < b * c + d` as `(a < b * c) + d`, which its own output never shows, as that copies the text.
 * This regroups the chain of operators in place.
 */
export function restorePrecedence(syntax: ExpressionElem): void {
  if (syntax.kind !== 'binary-expression') return;
  const { left, right } = syntax;
  restorePrecedence(left);
  if (left.kind !== 'binary-expression' || levelOf(left) >= levelOf(syntax)) return;
  const tighter: Binary = { ...syntax, left: left.right, right, start: left.right.start };
  Object.assign(syntax, { operator: left.operator, left: left.left, right: tighter });
  restorePrecedence(tighter);
}
