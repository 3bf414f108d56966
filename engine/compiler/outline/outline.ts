/** A pipeline as plain data, for drawing it and for editing its source. */
import type { StageKind } from '../tree.ts';

/** Offsets into a file's text. */
export interface Range {
  start: number;
  end: number;
}

/** `line` and `column` are those of `start`, from 1. */
export interface Place extends Range {
  file: string;
  line: number;
  column: number;
}

export interface Outline {
  stages: StageOutline[];
  groups: GroupOutline[];
  calls: CallOutline[];
  /** The stage that runs first. Absent if the pipeline names none that exists. */
  rayGeneration?: string;
  files: FileOutline[];
  /** What keeps the pipeline from linking, other than the problems of its calls and groups. */
  problems: string[];
}

export interface FileOutline {
  path: string;
  /** Every name that it declares or imports. */
  names: string[];
  /** The structs among them, which a new stage in this file can take. */
  structs: Payload[];
}

export interface Payload {
  name: string;
  /** Equal for equal types: two files may each declare a struct of one name. */
  key: string;
  /** Four for each scalar, as the tracer stores it. */
  packedBytes: number;
  /** With the padding of WGSL's alignment rules. */
  wgslBytes: number;
}

export interface StageOutline {
  name: string;
  kind: StageKind;
  /** Of its name. */
  place: Place;
  /** The whole function, with its attributes and the comment above it. */
  declaration: Range;
  /** The import statements that name it. */
  imports: Place[];
  payload?: Payload;
}

export interface GroupOutline {
  name: string;
  problem?: string;
}

export type CallKind = 'traceRay' | 'callShader' | 'traceRayInline';
export type ArgumentName = 'flags' | 'mask' | 'tableOffset' | 'tableStride' | 'missIndex' | 'index';

export interface CallOutline {
  /** Its file's name, its function, and which of that function's calls it is. Typing elsewhere does not change it. */
  id: string;
  kind: CallKind;
  place: Place;
  /** The function that holds it. */
  routine: string;
  /** The stages that make it, themselves or through a function. */
  stages: string[];
  arguments: Partial<Record<ArgumentName, Argument>>;
  payload?: Payload;
  selections: Selection[];
  problem?: string;
}

export interface Argument {
  place: Place;
  text: string;
  /** `caller`: each caller of its function passes a constant. Only a `constant` argument can be edited. */
  origin: 'constant' | 'caller' | 'runtime';
  /** Absent if it is computed at run time, or differs between callers. */
  value?: number;
  /** Where an edit goes: the argument, or the value of a local constant that only this argument reads. */
  definition: Range;
  /** The operands of `|` that make up the definition. Absent if parentheses or other operators are in the way. */
  terms?: Term[];
}

export interface Term extends Range {
  value: number;
  isLiteral: boolean;
}

/** The records with one shader that a call can select. */
export interface Selection {
  table: 'hit' | 'miss' | 'callable';
  /** A hit group or a stage. Absent for null records, and for those outside the table. */
  shader?: string;
  records: number[];
  /** The stages that can run. A ray's flags and the geometry's can leave none. */
  runs: string[];
  /** Whether the choice is made at run time. */
  isDynamic: boolean;
  problem?: string;
}

/** The call at a line and column, such as those of a captured ray. */
export function callAt({ calls }: Outline, file: string, line: number, column?: number): CallOutline | undefined {
  const onLine = calls.filter(({ place }) => place.file === file && place.line === line);
  return onLine.find(({ place }) => place.column === column) ?? onLine[0];
}
