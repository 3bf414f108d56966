import type * as z from 'zod';
import { isRecord } from '../records.ts';
import { list, quote } from '../wording.ts';
import { FieldError } from './field-error.ts';
import { PROTO_ALIAS } from './schema/fields.ts';

type Issue = z.core.$ZodIssue;

const TYPE_NAMES: Record<string, string> = {
  number: 'a number',
  int: 'a whole number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
};

function describe(input: unknown): string {
  if (Array.isArray(input)) return 'a list';
  if (isRecord(input)) return 'an object';
  return typeof input === 'string' ? quote(input.length > 40 ? `${input.slice(0, 40)}…` : input) : String(input);
}

function expectation(issue: Issue | z.core.$ZodRawIssue): string[] {
  if (issue.code === 'invalid_type') return [TYPE_NAMES[issue.expected] ?? issue.expected];
  return issue.code === 'invalid_value' ? issue.values.map(quote) : [];
}

function mustBe(expected: readonly string[], input: unknown): string {
  const wanted = list([...new Set(expected)], 'or');
  return input === undefined ? `is missing. It must be ${wanted}` : `must be ${wanted}, not ${describe(input)}`;
}

function boundProblem(relation: string, bound: number | bigint, input: unknown): string {
  if (typeof input === 'string') return 'must not be empty';
  if (Array.isArray(input)) return `must hold ${relation} ${bound} values, not ${input.length}`;
  return `must be ${relation} ${bound}, not ${input}`;
}

function problemOf(issue: z.core.$ZodRawIssue): string | undefined {
  const definition = issue.inst?._zod.def;
  switch (issue.code) {
    case 'invalid_type':
    case 'invalid_value':
      return mustBe(expectation(issue), issue.input);
    case 'too_small':
      return boundProblem(issue.inclusive === false ? 'above' : 'at least', issue.minimum, issue.input);
    case 'too_big':
      return boundProblem(issue.inclusive === false ? 'below' : 'at most', issue.maximum, issue.input);
    case 'unrecognized_keys': {
      const fields = Object.keys((definition as z.core.$ZodObjectDef).shape);
      const meant = fields.find((field) => field.toLowerCase() === issue.keys[0].toLowerCase().replace(/[\s_-]/g, ''));
      return `is not a field. ${meant ? `Write it as ${quote(meant)}` : `The fields here are ${list(fields, 'and')}`}`;
    }
    case 'invalid_union':
      return Array.isArray(issue.options) && isRecord(issue.input)
        ? mustBe(issue.options.map(quote), issue.input.type)
        : undefined;
    default:
      return undefined;
  }
}

/** A misspelt field also shows as a missing one, and the misspelling is the cause. */
function mostTelling(issues: readonly Issue[]): Issue {
  return issues.find((issue) => issue.code === 'unrecognized_keys') ?? issues[0];
}

function toFieldError(issue: Issue, parent: readonly PropertyKey[]): FieldError {
  const path = [...parent, ...issue.path];
  let problem = issue.message;
  if (issue.code === 'unrecognized_keys') path.push(issue.keys[0]);
  if (issue.code === 'invalid_key') problem = issue.issues[0].message;
  if (issue.code === 'invalid_union' && issue.errors.length) {
    // The form that the user meant is of the right type and, if there is such a one, knows all the fields given.
    const faults = issue.errors.map(mostTelling);
    const rightType = faults.filter((fault) => fault.path.length || !expectation(fault).length);
    const meant = rightType.find((fault) => fault.code !== 'unrecognized_keys' || fault.path.length) ?? rightType[0];
    if (meant) return toFieldError(meant, path);
    problem = mustBe(faults.flatMap(expectation), issue.input);
  }
  return new FieldError(
    path.map((step) => (step === PROTO_ALIAS ? '__proto__' : (step as string | number))),
    problem,
  );
}

/** Throws a FieldError, in plain words, for the first field of `input` that the schema refuses. */
export function checkFields(schema: z.ZodType, input: unknown, path: readonly string[] = []): void {
  // Without `jitless` zod compiles code at run time, which the page's content security policy forbids.
  const { error } = schema.safeParse(input, { error: problemOf, reportInput: true, jitless: true });
  if (error) throw toFieldError(mostTelling(error.issues), path);
}
