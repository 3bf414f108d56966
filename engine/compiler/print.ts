import { isAbstract, type StructElem, type StructType, stdWgsl, type Type, typeToString } from 'wesl/core';
import type { Span } from './diagnostic.ts';
import { simplify } from './simplify/simplify.ts';
import type { Expression, Loop, Routine, Statement, Variable } from './tree.ts';
import { withoutDeadCode } from './walk.ts';

export interface PrintedShader {
  code: string;
  /** Where the code at an offset was written, for the messages of the GPU's compiler. */
  sourceOf(offset: number): Span | undefined;
  /** The same kernel, quicker to compile. It lacks dead code, so only `code` can show that the stages are valid. */
  simplified(): string;
}

/** Prints an entry point and all that it uses, and nothing else. */
export function printShader(entry: Routine): PrintedShader {
  return { ...new Printer().print(entry), simplified: () => new Printer(true).print(simplify(entry)).code };
}

/** Operators that may stand left of one another without parentheses. */
const CHAINS = [['+', '-'], ['*', '/', '%'], ['&&'], ['||'], ['&'], ['|'], ['^']];

class Printer {
  private code = '';
  private indent = 0;
  private readonly origins: { start: number; end: number; span: Span }[] = [];
  private readonly names = new Map<Routine | Variable | StructElem, string>();
  private readonly globalNames = new Set<string>();
  private readonly everyLocalName = new Set<string>();
  private localNames = new Set<string>();
  private readonly lastSuffixes = new Map<string, number>();
  /** Declarations that have been named and are still to be printed. */
  private readonly pending: (() => void)[] = [];

  /** A terse kernel leaves out the types that Dawn can infer, and so checks less. */
  constructor(private readonly isTerse = false) {}

  print(entry: Routine): Omit<PrintedShader, 'simplified'> {
    this.routineName(entry);
    for (const printDeclaration of this.pending) printDeclaration();
    // Inner parts end first, so the first match is the narrowest.
    const sourceOf = (offset: number): Span | undefined =>
      this.origins.find(({ start, end }) => start <= offset && offset < end)?.span;
    return { code: this.code, sourceOf };
  }

  private write(text: string): void {
    this.code += text;
  }

  private line(text = ''): void {
    this.write(`\n${'  '.repeat(this.indent)}${text}`);
  }

  private from(span: Span | undefined, print: () => void): void {
    const start = this.code.length;
    print();
    if (span && !this.isTerse) this.origins.push({ start, end: this.code.length, span });
  }

  /** No name hides another, so that inlined code cannot capture one. */
  private freshName(wish: string, taken: Set<string>): string {
    const base = wish.replace(/\W/g, 'x').replace(/^_+/, 'x');
    for (let n = (this.lastSuffixes.get(base) ?? 0) + 1; ; n++) {
      const name = n === 1 ? base : `${base}_${n}`;
      this.lastSuffixes.set(base, n);
      if (!taken.has(name) && !this.globalNames.has(name) && !stdWgsl(name)) return name;
    }
  }

  private globalName(key: Routine | Variable | StructElem, wish: string, print: (name: string) => void): string {
    const known = this.names.get(key);
    if (known) return known;
    const name = this.freshName(wish, this.everyLocalName);
    this.names.set(key, name);
    this.globalNames.add(name);
    this.pending.push(() => print(name));
    return name;
  }

  private localName(variable: Variable): string {
    const name = this.freshName(variable.name, this.localNames);
    this.names.set(variable, name);
    this.localNames.add(name);
    this.everyLocalName.add(name);
    return name;
  }

  private variableName(variable: Variable): string {
    const { global, type, value, span } = variable;
    if (!global) return this.names.get(variable) as string;
    return this.globalName(variable, variable.name, (name) => {
      const keyword =
        global.space === 'binding' ? global.declaration : global.space === 'const' ? 'const' : 'var<private>';
      this.from(span, () => {
        this.line(`${keyword} ${name}${this.annotation(type)}${value ? ' = ' : ''}`);
        if (value) this.expression(value);
        this.write(';');
      });
    });
  }

  private routineName(routine: Routine): string {
    return this.globalName(routine, routine.name, (name) => {
      const { entry, parameters, result, body, span } = routine;
      this.localNames = new Set();
      this.lastSuffixes.clear();
      const list = parameters.map(
        (each, i) => `${entry?.parameters[i] ?? ''}${this.localName(each)}: ${this.type(each.type)}`,
      );
      this.from(span, () => {
        this.line(
          `${entry?.attributes ?? ''}fn ${name}(${list.join(', ')}) ${result.kind === 'void' ? '' : `-> ${this.type(result)} `}`,
        );
        this.block(body);
      });
    });
  }

  private structName({ structElem, name, members }: StructType): string {
    return this.globalName(structElem as StructElem, name, (printed) => {
      this.line(`struct ${printed} { ${members.map((each) => `${each.name}: ${this.type(each.type)}`).join(', ')} }`);
    });
  }

  private type(type: Type): string {
    if (type.kind === 'struct') return this.structName(type);
    if (type.kind === 'array')
      return `array<${this.type(type.elem)}${type.count === undefined ? '' : `, ${type.count}`}>`;
    if (type.kind === 'ptr')
      return `ptr<${type.space}, ${this.type(type.elem)}${type.access ? `, ${type.access}` : ''}>`;
    return typeToString(type);
  }

  private annotation(type: Type): string {
    return isAbstract(type) || type.kind === 'ptr' || isResultStruct(type) ? '' : `: ${this.type(type)}`;
  }

  private block(statements: Statement[], ending?: () => void): void {
    this.write('{');
    this.indent++;
    for (const statement of withoutDeadCode(statements)) {
      this.line();
      this.from(statement.span, () => this.statement(statement));
    }
    ending?.();
    this.indent--;
    this.line('}');
  }

  private statement(statement: Statement): void {
    switch (statement.kind) {
      case 'if':
        this.parts('if ', statement.condition, ' ');
        this.block(statement.accept);
        if (statement.reject.length === 0) break;
        this.write(' else ');
        if (statement.reject.length === 1 && statement.reject[0].kind === 'if') this.statement(statement.reject[0]);
        else this.block(statement.reject);
        break;
      case 'switch':
        this.parts('switch ', statement.selector, ' ');
        this.block([], () => {
          for (const { selectors, body } of statement.cases) {
            this.line('case ');
            this.parts(...commaSeparated(selectors), ': ');
            this.block(body);
          }
        });
        break;
      case 'loop':
        this.loop(statement);
        break;
      case 'block':
        this.block(statement.body);
        break;
      default:
        this.simpleStatement(statement);
        this.write(';');
    }
  }

  private simpleStatement(statement: Statement): void {
    switch (statement.kind) {
      case 'declare': {
        const { variable, value } = statement;
        // Always with a value: Dawn does not clear a bare `var` again on a loop's later passes.
        const annotation = this.isTerse && !isAbstract(value.type) ? '' : this.annotation(variable.type);
        this.parts(`${variable.kind === 'var' ? 'var' : 'let'} ${this.localName(variable)}${annotation} = `, value);
        break;
      }
      case 'assign':
        this.parts(statement.target, ` ${statement.operator} `, statement.value);
        break;
      case 'evaluate':
        this.parts(statement.value.type.kind === 'void' ? '' : '_ = ', statement.value);
        break;
      case 'return':
        this.parts('return', ...(statement.value ? [' ', statement.value] : []));
        break;
      default:
        this.write(statement.kind);
    }
  }

  // As a `for` where possible: that is the form in which Dawn can see that a loop ends, and so leaves it unguarded.
  private loop(loop: Loop): void {
    const { setup, condition, body, continuing, breakIf } = loop;
    if (condition && !breakIf && fitsForHeader(setup) && fitsForHeader(continuing)) {
      this.write('for (');
      if (setup[0]) this.simpleStatement(setup[0]);
      this.parts('; ', condition, '; ');
      if (continuing[0]) this.simpleStatement(continuing[0]);
      this.write(') ');
      this.block(body);
    } else if (setup.length > 0) {
      this.block([...setup, { ...loop, setup: [] }]);
    } else {
      const test: Statement[] = condition ? [{ kind: 'if', condition, accept: [], reject: [{ kind: 'break' }] }] : [];
      this.write('loop ');
      this.block([...test, ...body], () => {
        if (continuing.length === 0 && !breakIf) return;
        this.line('continuing ');
        this.block(continuing, () => breakIf && this.parts(' break if ', breakIf, ';'));
      });
    }
  }

  private parts(...parts: (string | Expression)[]): void {
    for (const part of parts) {
      if (typeof part === 'string') this.write(part);
      else this.expression(part);
    }
  }

  private expression(expression: Expression): void {
    this.from(expression.span, () => this.parts(...this.expressionParts(expression)));
  }

  private expressionParts(expression: Expression): (string | Expression)[] {
    const { operands, type } = expression;
    const [first, second] = operands;
    const applied = (name: string): (string | Expression)[] => [`${name}(`, ...commaSeparated(operands), ')'];
    switch (expression.kind) {
      case 'literal':
        return [expression.text];
      case 'variable':
        return [this.variableName(expression.variable)];
      case 'member':
        return [...enclosed(first), `.${expression.name}`];
      case 'index':
        return [...enclosed(first), '[', second, ']'];
      case 'unary':
        return [expression.operator, ...enclosed(first)];
      case 'binary': {
        const { operator } = expression;
        const chained =
          first.kind === 'binary' && CHAINS.some((each) => each.includes(operator) && each.includes(first.operator));
        const parts = [...(chained ? [first] : enclosed(first)), ` ${operator} `, ...enclosed(second)];
        // A bare `<` could open a template list.
        return operator === '<' ? ['(', ...parts, ')'] : parts;
      }
      case 'construct':
        if (isResultStruct(type))
          return [`${type.name.includes('modf') ? 'modf' : 'frexp'}(${this.type(type.members[0].type)}())`];
        return applied(isAbstract(type) ? typeToString(type).split('<')[0] : this.type(type));
      case 'builtin':
        return applied(expression.name === 'bitcast' ? `bitcast<${this.type(type)}>` : expression.name);
      case 'call':
        return applied(this.routineName(expression.callee));
      case 'intrinsic':
        throw new Error(`${expression.name} was not lowered`);
    }
  }
}

/** What modf and frexp return, which WGSL gives no name. */
const isResultStruct = (type: Type): type is StructType => type.kind === 'struct' && !type.structElem;

const fitsForHeader = (block: Statement[]): boolean =>
  block.length <= 1 && block.every(({ kind }) => kind === 'declare' || kind === 'assign' || kind === 'evaluate');

const enclosed = (operand: Expression): (string | Expression)[] =>
  operand.kind === 'unary' || (operand.kind === 'binary' && operand.operator !== '<') ? ['(', operand, ')'] : [operand];

function commaSeparated<T>(items: T[]): (T | string)[] {
  const parts: (T | string)[] = [];
  for (const item of items) parts.push(', ', item);
  return parts.slice(1);
}
