import * as make from '../make.ts';
import type { Expression, Routine, Statement, Step, Variable } from '../tree.ts';
import { expressionsIn, isAccess, statementsIn } from '../walk.ts';

/** What is live or dead as a whole: one member of a struct variable, or any other variable. */
export interface Slot {
  variable: Variable;
  member?: string;
}

export const slotExpression = ({ variable, member }: Slot): Expression =>
  member === undefined ? make.use(variable) : make.member(make.use(variable), member);

type Live = ReadonlySet<Slot>;

/** Values that count as read when a step begins, although its code does not show it. */
export type Reads = [Step, Expression[]];

/** The slots that an expression names. It is `whole` if it covers them entirely. */
export interface Access {
  variable: Variable;
  member?: string;
  whole: boolean;
}

/** What is live where each kind of jump lands. */
interface Exits {
  break: Live;
  continue: Live;
  return: Live;
  step(step: Step): Live;
  /** Whether a copy into a dead slot may count as no read. A routine's summary cannot know what is dead. */
  seesCopies: boolean;
  /** What was last found live at each loop's top. Starting from nothing each time is exponential in their nesting. */
  loops: Map<Statement, Live>;
}

interface Summary {
  /** The privates that it names, at any remove. */
  globals: Variable[];
  reads: Live;
  overwrites: Slot[];
}

const NOTHING: Live = new Set();

export const successors = ({ body }: Step): Step[] =>
  statementsIn(body).flatMap((statement) => (statement.kind === 'goto' ? [statement.step] : []));

/** The steps that can follow the roots, each before those that it leads to, except round loops. */
export function stepsFrom(roots: readonly Step[], next: (step: Step) => Step[] = successors): Step[] {
  const [seen, finished] = [new Set<Step>(), [] as Step[]];
  const visit = (step: Step): void => {
    if (seen.has(step)) return;
    seen.add(step);
    for (const each of next(step)) visit(each);
    finished.push(step);
  };
  for (const root of roots) visit(root);
  return finished.reverse();
}

/** Finds the values that may yet be read, among locals and the privates that belong to one invocation. */
export class Liveness {
  private readonly slots = new Map<Variable, Slot[]>();
  private readonly summaries = new Map<Routine, Summary>();

  slotsOf(variable: Variable): Slot[] {
    const { global, type } = variable;
    if (global && !(global.space === 'private' && global.perInvocation)) return [];
    const stored = type.kind === 'ptr' ? type.elem : type;
    const slots =
      this.slots.get(variable) ??
      (stored.kind === 'struct' ? stored.members.map(({ name }) => ({ variable, member: name })) : [{ variable }]);
    this.slots.set(variable, slots);
    return slots;
  }

  /** What is live as each step begins. */
  atSteps(roots: readonly Step[], alsoRead: readonly Reads[] = []): Map<Step, Live> {
    const extra = new Map<Step, Expression[]>();
    for (const [step, values] of alsoRead) extra.set(step, [...(extra.get(step) ?? []), ...values]);
    const steps = stepsFrom(roots).reverse();
    const live = new Map(steps.map((step) => [step, NOTHING]));
    const exits = {
      break: NOTHING,
      continue: NOTHING,
      return: NOTHING,
      step: (step: Step) => live.get(step) as Live,
      seesCopies: true,
      loops: new Map(),
    };
    for (let changed = true; changed; ) {
      changed = false;
      for (const step of steps) {
        const before = this.reading(this.before(step.body, NOTHING, exits), ...(extra.get(step) ?? []));
        changed ||= before.size > exits.step(step).size;
        live.set(step, before);
      }
    }
    return live;
  }

  /** What a routine may read of its pointer and struct parameters and of privates, and what it always overwrites unread. */
  summary(routine: Routine): Summary {
    const known = this.summaries.get(routine);
    if (known) return known;
    const named = new Set<Variable>();
    for (const each of expressionsIn(routine.body)) {
      if (each.kind === 'variable' && each.variable.global) named.add(each.variable);
      if (each.kind === 'call') for (const variable of this.summary(each.callee).globals) named.add(variable);
    }
    const globals = [...named].filter((each) => this.slotsOf(each).length > 0);
    const outer = [...routine.parameters.filter(isTracedInto), ...globals].flatMap((each) => this.slotsOf(each));
    const liveGiven = (after: Live): Live =>
      this.before(routine.body, after, {
        break: NOTHING,
        continue: NOTHING,
        return: after,
        step: () => NOTHING,
        seesCopies: false,
        loops: new Map(),
      });
    const [read, surviving] = outer.length > 0 ? [liveGiven(NOTHING), liveGiven(new Set(outer))] : [NOTHING, NOTHING];
    const summary = {
      globals,
      reads: new Set(outer.filter((slot) => read.has(slot))),
      overwrites: outer.filter((slot) => !surviving.has(slot)),
    };
    this.summaries.set(routine, summary);
    return summary;
  }

  private before(block: Statement[], after: Live, exits: Exits): Live {
    return block.reduceRight((live, statement) => this.beforeStatement(statement, live, exits), after);
  }

  private beforeStatement(statement: Statement, after: Live, exits: Exits): Live {
    switch (statement.kind) {
      case 'declare':
        if (statement.variable.type.kind === 'ptr') return this.reading(after, ...indicesOf(statement.value));
        return this.beforeStore(make.use(statement.variable), statement.value, after, exits);
      case 'assign':
        if (statement.operator !== '=') return this.reading(after, statement.target, statement.value);
        return this.beforeStore(statement.target, statement.value, after, exits);
      case 'evaluate':
        return this.reading(this.withoutOverwritten(statement.value, after), statement.value);
      case 'if': {
        const branches = [statement.accept, statement.reject].map((block) => this.before(block, after, exits));
        return this.reading(union(branches), statement.condition);
      }
      case 'switch': {
        const branches = statement.cases.map(({ body }) => this.before(body, after, { ...exits, break: after }));
        return this.reading(union(branches), statement.selector);
      }
      case 'loop':
        for (let top = exits.loops.get(statement) ?? NOTHING; ; ) {
          const end = statement.breakIf ? this.reading(union([top, after]), statement.breakIf) : top;
          const next = this.before(statement.continuing, end, exits);
          const body = this.before(statement.body, next, { ...exits, break: after, continue: next });
          const grown = statement.condition ? this.reading(union([body, after]), statement.condition) : body;
          if (grown.size === top.size) return this.before(statement.setup, grown, exits);
          top = grown;
          exits.loops.set(statement, top);
        }
      case 'block':
        return this.before(statement.body, after, exits);
      case 'return':
        return statement.value ? this.reading(exits.return, statement.value) : exits.return;
      case 'goto':
        return exits.step(statement.step);
      default:
        return exits[statement.kind];
    }
  }

  private beforeStore(target: Expression, value: Expression, after: Live, exits: Exits): Live {
    const [to, from] = [accessOf(target), accessOf(value)];
    const written = to?.whole ? this.accessed(to) : [];
    const live = without(after, written);
    const isCopy =
      exits.seesCopies && written.length > 0 && to?.member === undefined && from?.whole && from.member === undefined;
    if (!isCopy) return this.reading(live, ...indicesOf(target), value);
    return including(
      live,
      this.slotsOf(from.variable).filter((_, i) => after.has(written[i])),
    );
  }

  private withoutOverwritten(call: Expression, after: Live): Live {
    if (call.kind !== 'call') return after;
    const accesses = this.summary(call.callee).overwrites.map((slot) => atCaller(slot, call));
    return without(
      after,
      accesses.flatMap((access) => (access?.whole ? this.accessed(access) : [])),
    );
  }

  private reading(after: Live, ...expressions: Expression[]): Live {
    const slots: Slot[] = [];
    const add = (access: Access | undefined): void => {
      if (access) slots.push(...this.accessed(access));
    };
    const read = (expression: Expression): void => {
      const access = accessOf(expression);
      add(access);
      if (access) indicesOf(expression).forEach(read);
      else if (expression.kind !== 'call') expression.operands.forEach(read);
      else {
        expression.operands
          .flatMap((each) => (isTracedInto(each) && accessOf(each) ? indicesOf(each) : [each]))
          .forEach(read);
        for (const slot of this.summary(expression.callee).reads) add(atCaller(slot, expression));
      }
    };
    expressions.forEach(read);
    return including(after, slots);
  }

  private accessed({ variable, member }: Access): Slot[] {
    return this.slotsOf(variable).filter((slot) => member === undefined || slot.member === member);
  }
}

// Most statements change nothing, so a set is copied only when it must be.
function including(live: Live, slots: Iterable<Slot>): Live {
  let grown: Set<Slot> | undefined;
  for (const slot of slots) if (!live.has(slot)) grown = (grown ?? new Set(live)).add(slot);
  return grown ?? live;
}

function without(live: Live, slots: Slot[]): Live {
  if (!slots.some((slot) => live.has(slot))) return live;
  const rest = new Set(live);
  for (const slot of slots) rest.delete(slot);
  return rest;
}

/** The arguments of which a call counts as reading only the members that its routine reads. */
const isTracedInto = ({ type }: Variable | Expression): boolean => type.kind === 'ptr' || type.kind === 'struct';

const union = (sets: Live[]): Live => sets.reduce(including);

const indicesOf = (place: Expression): Expression[] =>
  isAccess(place) ? [...indicesOf(place.operands[0]), ...place.operands.slice(1)] : [];

function narrow({ variable, member: outer, whole }: Access, member: string | undefined): Access {
  return whole && outer === undefined && member !== undefined
    ? { variable, member, whole }
    : { variable, member: outer, whole: false };
}

export function accessOf(expression: Expression): Access | undefined {
  if (expression.kind === 'variable') {
    const { variable } = expression;
    return variable.type.kind === 'ptr' && variable.value
      ? accessOf(variable.value)
      : { variable, member: undefined, whole: true };
  }
  if (!isAccess(expression)) return undefined;
  const [base] = expression.operands;
  const outer = accessOf(base);
  if (!outer || expression.kind === 'unary') return outer;
  return narrow(outer, expression.kind === 'member' && base.type.kind === 'struct' ? expression.name : undefined);
}

/** A slot of a callee's summary, as the caller sees it. */
function atCaller(slot: Slot, call: Expression & { kind: 'call' }): Access | undefined {
  const position = call.callee.parameters.indexOf(slot.variable);
  if (position < 0) return { variable: slot.variable, member: slot.member, whole: true };
  const argument = accessOf(call.operands[position]);
  return argument && slot.member !== undefined ? narrow(argument, slot.member) : argument;
}
