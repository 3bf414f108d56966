import {
  filterValidElements,
  type HasAttributes,
  type Type,
  typeToString,
  type UnknownExpressionElem,
} from 'wesl/core';
import type { Declaration } from '../front/modules.ts';
import type { StageKind } from '../tree.ts';
import { docComment, withoutComments } from './text.ts';

/** Something with a name, as completion, hover and signature help show it. */
export interface Entry {
  name: string;
  kind: 'function' | 'type' | 'constant' | 'variable' | 'field' | 'module' | 'keyword' | 'attribute';
  origin: 'local' | 'file' | 'dialect' | 'library' | 'wgsl';
  /** How it is declared, in one line unless it is a struct. */
  signature: string;
  /** Its type or its parameters: what follows the name in a list. */
  detail?: string;
  doc?: string;
  parameters?: { label: string; doc?: string }[];
  /** The stages that may call it, if not all. */
  validIn?: readonly StageKind[];
  /** The module to import it from, if the file has yet to. */
  importFrom?: string;
  declaredAt?: { file: string; offset: number };
}

export const typeName = (type: Type): string => typeToString(type).replace(/(vec\d|mat\dx\d)<([fiu])32>/g, '$1$2');

export function callable(
  name: string,
  parameters: NonNullable<Entry['parameters']>,
  result?: string,
): Pick<Entry, 'name' | 'kind' | 'signature' | 'detail' | 'parameters'> {
  const detail = `(${parameters.map(({ label }) => label).join(', ')})${result ? ` -> ${result}` : ''}`;
  return { name, kind: 'function', signature: `fn ${name}${detail}`, detail, parameters };
}

export function describeDeclaration(
  { module, syntax, ident }: Declaration,
  conditions: Record<string, boolean>,
): Entry {
  const { path, text } = module.file;
  const source = ({ start, end }: { start: number; end: number }): string =>
    withoutComments(text.slice(start, end)).replace(/\s+/g, ' ').trim();
  const name = ident.originalName;
  const offset = syntax.name.start;
  const shared = {
    name,
    origin: ({ stage: 'file', library: 'library', runtime: 'dialect' } as const)[module.trust],
    doc: docComment(text, offset),
    declaredAt: { file: path, offset },
  };
  switch (syntax.kind) {
    case 'fn': {
      const parameters = syntax.params.filter((each) => !attributeNamed(each, 'place'));
      const labels = parameters.map((each) => ({ label: source(each.name) }));
      const validIn = attributeNamed(syntax, 'stages')?.map((each) => source(each) as StageKind);
      return { ...shared, ...callable(name, labels, syntax.returnType && source(syntax.returnType)), validIn };
    }
    case 'struct': {
      const parameters = filterValidElements(syntax.members, conditions).map((each) => ({
        label: `${each.name.name}: ${source(each.typeRef)}`,
        doc: docComment(text, each.name.start),
      }));
      const signature = `struct ${name} {\n${parameters.map(({ label }) => `  ${label},\n`).join('')}}`;
      return { ...shared, kind: 'type', signature, parameters, detail: 'struct' };
    }
    default: {
      const kind = syntax.kind === 'alias' ? 'type' : syntax.kind === 'const' ? 'constant' : 'variable';
      const signature = source(syntax).replace(/;$/, '');
      return {
        ...shared,
        kind,
        signature,
        detail: source({ start: offset + name.length, end: syntax.end })
          .replace(/^:|;$/g, '')
          .trim(),
      };
    }
  }
}

function attributeNamed({ attributes = [] }: HasAttributes, name: string): UnknownExpressionElem[] | undefined {
  for (const { attribute } of attributes) {
    if (attribute.kind === '@attribute' && attribute.name === name) return attribute.params ?? [];
  }
  return undefined;
}
