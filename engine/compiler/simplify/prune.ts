import type { Expression, Statement, Variable } from '../tree.ts';
import { isAtomic, rootVariable, visitParts } from '../walk.ts';

interface Node {
  statement: Statement;
  parent?: Node;
  /** The breaks and continues of a loop or a switch. */
  jumps: Node[];
  isNeeded: boolean;
}

/** Drops, in place, each statement of an entry point that has no bearing on its buffers. It must call no routine. */
export function prune(body: Statement[]): void {
  const writes = new Map<Variable, Node[]>();
  const pending: Node[] = [];
  const blocks: [Statement[], Node[]][] = [];

  const index = (block: Statement[], parent?: Node, left?: Node, loop?: Node): void => {
    const nodes = block.map((statement): Node => ({ statement, parent, jumps: [], isNeeded: false }));
    blocks.push([block, nodes]);
    for (const node of nodes) {
      const { statement } = node;
      const { kind } = statement;
      const written = writtenBy(statement);
      const isEffect = kind === 'return' || ('value' in statement && statement.value && isAtomic(statement.value));
      if (isEffect || written?.global?.space === 'binding') pending.push(node);
      if (written && !writes.get(written)?.push(node)) writes.set(written, [node]);
      if (kind === 'break' || kind === 'continue') (kind === 'break' ? left : loop)?.jumps.push(node);
      visitParts(
        statement,
        () => {},
        (inner) => index(inner, node, kind === 'if' ? left : node, kind === 'loop' ? node : loop),
      );
    }
  };
  index(body);

  const read = (expression: Expression): void => {
    if (expression.kind !== 'variable') for (const operand of expression.operands) read(operand);
    else {
      for (const node of writes.get(expression.variable) ?? []) pending.push(node);
      writes.delete(expression.variable);
    }
  };
  for (const node of pending) {
    if (node.isNeeded) continue;
    node.isNeeded = true;
    if (node.parent) pending.push(node.parent);
    for (const jump of node.jumps) pending.push(jump);
    visitParts(node.statement, read, () => {});
  }

  for (const [block, nodes] of blocks) {
    block.length = 0;
    for (const { statement, isNeeded } of nodes) if (isNeeded) block.push(statement);
  }
}

function writtenBy(statement: Statement): Variable | undefined {
  if (statement.kind === 'declare') return statement.variable;
  return statement.kind === 'assign' ? rootVariable(statement.target) : undefined;
}
