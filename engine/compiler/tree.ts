/** The typed tree that the front end builds, the passes transform and the printer turns back into WGSL. */
import type { Type } from 'wesl/core';
import type { Span } from './diagnostic.ts';

export const STAGE_KINDS = ['ray_generation', 'intersection', 'any_hit', 'closest_hit', 'miss', 'callable'] as const;
export type StageKind = (typeof STAGE_KINDS)[number];

/** The intrinsics that no WGSL function can express. The others are written in `shaders/runtime`. */
export type IntrinsicName =
  | 'traceRay'
  | 'callShader'
  | 'reportHit'
  | 'ignoreHit'
  | 'acceptHitAndEndSearch'
  | 'writeAov'
  | 'debugPrint'
  | 'debugAssert';

/** Variables are compared by identity; a name is only a wish to the printer. */
export interface Variable {
  name: string;
  type: Type;
  kind: 'const' | 'let' | 'parameter' | 'var';
  /** Absent for what belongs to a function. A `const` never does. */
  global?: Global;
  /** The value of a `const` or a `let`, or the first value of a global. */
  value?: Expression;
  span?: Span;
}

export type Global =
  | { space: 'const' }
  /** A `perInvocation` variable belongs to the running stage, so a nested stage gets its own. */
  | { space: 'private'; perInvocation: boolean }
  /** `declaration` is the text before the name. */
  | { space: 'binding'; declaration: string }
  | { space: 'params' | 'record' | 'data' };

export interface Routine {
  name: string;
  parameters: Variable[];
  result: Type;
  body: Statement[];
  span?: Span;
  /** Written by a user or in the library, so that its loops are charged to the budget. */
  authored?: boolean;
  stage?: StageKind;
  /** The stages that may call it, if not all. */
  validIn?: readonly StageKind[];
  /** Its last parameter is left out by callers, and receives the place of the call. */
  takesPlace?: boolean;
  /** Only an instrumented kernel calls it. In any other, a call gives its first argument. */
  debugOnly?: boolean;
  /** An entry point's attributes, and those of each of its parameters. */
  entry?: { attributes: string; parameters: string[] };
}

export type Expression = {
  type: Type;
  operands: Expression[];
  span?: Span;
  /** Set on a constant expression: its value, or null if that is not a scalar that we can work out. */
  constant?: number | boolean | null;
} & (
  | { kind: 'literal'; text: string }
  | { kind: 'variable'; variable: Variable }
  | { kind: 'member'; name: string }
  | { kind: 'index' }
  | { kind: 'unary' | 'binary'; operator: string }
  | { kind: 'construct' }
  | { kind: 'builtin'; name: string }
  | { kind: 'call'; callee: Routine }
  | { kind: 'intrinsic'; name: IntrinsicName; layer?: string }
);

export type Statement = { span?: Span } & (
  | { kind: 'declare'; variable: Variable; value: Expression }
  | { kind: 'assign'; target: Expression; operator: string; value: Expression }
  | { kind: 'evaluate'; value: Expression }
  | { kind: 'if'; condition: Expression; accept: Statement[]; reject: Statement[] }
  | { kind: 'switch'; selector: Expression; cases: SwitchCase[] }
  | Loop
  | { kind: 'block'; body: Statement[] }
  | { kind: 'return'; value?: Expression }
  | { kind: 'break' | 'continue' }
  | { kind: 'goto'; step: Step }
);

export interface SwitchCase {
  selectors: (Expression | 'default')[];
  body: Statement[];
}

/** `for`, `while` and `loop` alike. */
export interface Loop {
  kind: 'loop';
  setup: Statement[];
  condition?: Expression;
  body: Statement[];
  continuing: Statement[];
  breakIf?: Expression;
}

/** A stretch of code that a thread can resume at. Every way out of it is a `goto`. */
export interface Step {
  body: Statement[];
}
