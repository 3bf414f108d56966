import { InputError } from '../../errors.ts';
import { quote } from '../wording.ts';

export type FieldPath = readonly (string | number)[];

function formatPath(path: FieldPath): string {
  const steps = path.map((step) =>
    typeof step === 'string' && /^[\w$-]+$/.test(step) ? `.${step}` : `[${quote(step)}]`,
  );
  return steps.join('').replace(/^\./, '') || 'The file';
}

/** A fault at one place in a document. `problem` follows the field's name, as in "must be a number". */
export class FieldError extends InputError {
  readonly path: FieldPath;
  readonly problem: string;

  constructor(path: FieldPath, problem: string) {
    super(`${formatPath(path)} ${problem}.`);
    this.path = path;
    this.problem = problem;
  }
}
