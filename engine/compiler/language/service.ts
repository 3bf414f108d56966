/** The questions that an editor asks about a place in a file. Answers are plain data. */
import { positionIn } from '../diagnostic.ts';
import { sourceText } from '../sources.ts';
import { STAGE_KINDS } from '../tree.ts';
import { ATTRIBUTES, FEATURES } from './dialect-words.ts';
import type { Entry } from './entry.ts';
import { importPathBefore } from './imports.ts';
import { Scope } from './scope.ts';
import {
  commentsIn,
  openCall,
  openDeclaration,
  ownerBefore,
  qualifiersBefore,
  type Range,
  statementBefore,
  wordAt,
} from './text.ts';
import { ADDRESS_SPACES, BODY_KEYWORDS, FILE_KEYWORDS } from './wgsl-words.ts';
import { attempt, type Workspace } from './workspace.ts';

export { check, type Workspace } from './workspace.ts';

export interface Cursor {
  workspace: Workspace;
  file: string;
  offset: number;
}

const ALL_ATTRIBUTES = Object.values(ATTRIBUTES).flat();

/** The word at the cursor and the scope at its start; nothing inside a comment. */
function read({ workspace, file, offset }: Cursor): (Range & { scope: Scope }) | undefined {
  const text = sourceText(file, workspace.sources) ?? '';
  if (commentsIn(text).some(({ from, to }) => from < offset && offset < to)) return undefined;
  const word = wordAt(text, offset);
  const scope = attempt(() => new Scope(workspace, file, word.from));
  return scope && { ...word, scope };
}

/** The entries for a word whose meaning hangs on what stands just before it. */
function qualified(scope: Scope, from: number): Entry[] | undefined {
  const { code } = scope;
  const owner = ownerBefore(code, from);
  if (owner !== undefined) return scope.membersOf(owner);
  const imported = importPathBefore(code, from);
  const path = imported ?? qualifiersBefore(code, from);
  if (imported || path.length > 0) return scope.inside(path);
  return /^@(el)?if$/.test(openCall(code, from)?.name ?? '') ? FEATURES : undefined;
}

/** What could be typed in place of the word from `from` to the cursor. The editor filters them. */
export function complete(cursor: Cursor): { from: number; entries: Entry[] } | undefined {
  const found = read(cursor);
  if (!found || /\d/.test(found.scope.code[found.from] ?? '')) return undefined;
  const { scope, from } = found;
  const header = openDeclaration(scope.code, from)?.header ?? '';
  const within = (/\b(fn|struct)\b/.exec(header)?.[1] ?? 'file') as keyof typeof ATTRIBUTES;
  if (scope.code[from - 1] === '@') return { from: from - 1, entries: ATTRIBUTES[within] };
  const stage = STAGE_KINDS.find((kind) => header.includes(`@${kind}`));
  const entries = qualified(scope, from) ?? unqualified(scope, statementBefore(scope.code, from), within);
  return { from, entries: entries.filter(({ validIn }) => !stage || !validIn || validIn.includes(stage)) };
}

function unqualified(scope: Scope, before: string, within: keyof typeof ATTRIBUTES): Entry[] {
  if (/\b(ptr|var)\s*<\s*$/.test(before)) return ADDRESS_SPACES;
  if (/\b(let|var(<\w+>)?|const|fn|struct|alias)\s+$/.test(before)) return [];
  if (/(:|->|\barray\s*<|\bptr\s*<\s*\w+\s*,)\s*$/.test(before) && !/\b(case|default)\b/.test(before)) {
    return scope.everything().filter(({ kind }) => kind === 'type');
  }
  if (within === 'fn') return [...scope.everything(), ...BODY_KEYWORDS];
  // Outside functions, values stand only after an equals sign and in attributes.
  if (/=|\bconst_assert\b|@(?!options)\w+\([^)]*$/.test(before)) return scope.everything();
  return within === 'file' && !before.replace(/@\w+(\([^)]*\))?/g, '').trim() ? FILE_KEYWORDS : [];
}

export function hover(cursor: Cursor): (Range & { entry: Entry }) | undefined {
  const found = read(cursor);
  if (!found) return undefined;
  const { scope, to } = found;
  const from = found.from - (scope.code[found.from - 1] === '@' ? 1 : 0);
  const name = scope.code.slice(from, to);
  const isFieldName =
    /\bstruct\b/.test(openDeclaration(scope.code, from)?.header ?? '') && /^\s*:(?!:)/.test(scope.code.slice(to));
  const choices = name.startsWith('@') ? ALL_ATTRIBUTES : isFieldName ? [] : qualified(scope, from);
  const entry = choices ? choices.find((each) => each.name === name) : scope.lookUp(name);
  return entry && { from, to, entry };
}

export function definition(cursor: Cursor): { file: string; line: number; column: number } | undefined {
  const place = hover(cursor)?.entry.declaredAt;
  return (
    place && { file: place.file, ...positionIn(sourceText(place.file, cursor.workspace.sources) ?? '', place.offset) }
  );
}

/** The call that the cursor is in, which begins at `from`, and the argument being typed. */
export function signatureHelp(cursor: Cursor): { from: number; entry: Entry; argument: number } | undefined {
  const scope = read(cursor)?.scope;
  const call = scope && openCall(scope.code, cursor.offset);
  if (!call || /\bfn\s+$/.test(statementBefore(scope.code, call.from))) return undefined;
  const entry = ALL_ATTRIBUTES.find(({ name }) => name === call.name) ?? scope.lookUp(call.name);
  return entry?.parameters?.length ? { from: call.from, entry, argument: call.argument } : undefined;
}
