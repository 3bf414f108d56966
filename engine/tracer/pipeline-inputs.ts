/** Packs what a scene file gives its stages: parameters, data, and the shader table with its records. */
import { typeToString } from 'wesl/core';
import type { PipelineFacts } from '../compiler/compile.ts';
import { errorAt } from '../compiler/diagnostic.ts';
import type { Input } from '../compiler/lower/user-data.ts';
import { elementType } from '../compiler/make.ts';
import { encodeParam, type ParamInfo } from '../compiler/params.ts';
import { groupStages, type Stage } from '../compiler/stages.ts';
import { encodeValue, wordCount } from '../compiler/words.ts';
import { InputError } from '../errors.ts';
import type { Scene, ShaderTable, Texture } from '../scene/scene.ts';

export interface PackedData {
  /** The regions of the user's data, the records' last. */
  regions: Uint32Array[];
  /** By `@data` variable, its words in the parameter buffer. */
  slots: Map<Input, number[]>;
  /** One row a record: three stage ids and the address of its data. */
  records: Record<keyof ShaderTable, Uint32Array>;
}

const own = <T>(record: Readonly<Record<string, T>>, name: string): T | undefined =>
  Object.hasOwn(record, name) ? record[name] : undefined;

export function paramsOf({ inputs }: PipelineFacts): ParamInfo[] {
  return [
    ...new Map(inputs.flatMap((input) => (input.kind === 'param' ? [[input.info.name, input.info]] : []))).values(),
  ];
}

export function unusedParamWarnings(params: readonly ParamInfo[], values: Scene['params']): string[] {
  const unused = Object.keys(values).filter((name) => !params.some((each) => each.name === name));
  return unused.map((name) => `the pipeline has no parameter '${name}'`);
}

export function packParams({ inputs }: PipelineFacts, values: Scene['params'], { slots }: PackedData): Uint32Array {
  const words: number[] = [];
  for (const input of inputs) {
    if (input.kind === 'param') encodeParam(input, own(values, input.info.name) ?? input.info.default, words);
    else words.push(...(slots.get(input) as number[]));
  }
  return Uint32Array.from(words);
}

export function packData(
  compiled: PipelineFacts,
  data: Scene['data'],
  table: ShaderTable,
  textures: readonly Texture[],
): PackedData {
  const regions: Uint32Array[] = [];
  const slots: PackedData['slots'] = new Map();
  let length = 0;
  for (const input of compiled.inputs) {
    if (input.kind === 'param') continue;
    const given = own(data, input.name);
    if (!given) throw errorAt(input.span, `the pipeline's data in the scene file has no '${input.name}'`);
    if ('texture' in given !== (input.kind === 'texture')) {
      throw errorAt(
        input.span,
        `the scene file gives '${input.name}' ${'texture' in given ? 'a texture, so its type must be Texture' : 'no texture'}`,
      );
    }
    if ('texture' in given) slots.set(input, [textures.indexOf(given.texture) + 1]);
    else if (input.kind === 'data') {
      const words = dataWords(input, given);
      slots.set(input, [length, words.length / wordCount(unitOf(input))]);
      // An empty array reads as one zero element, and not as its neighbour.
      const stored = words.length > 0 ? words : new Uint32Array(wordCount(unitOf(input)));
      regions.push(stored);
      length += stored.length;
    }
  }

  const recordWords: number[] = [];
  const pack = (list: keyof ShaderTable, stagesOf: (index: number) => (Stage | undefined)[]): Uint32Array => {
    const rows = new Uint32Array(4 * table[list].length);
    table[list].forEach((record, i) => {
      const stages = stagesOf(i);
      rows.set(
        stages.map((stage) => stage?.id ?? 0),
        4 * i,
      );
      rows[4 * i + 3] = length + recordWords.length;
      const type = stages.find((stage) => stage?.record)?.record?.type;
      if (type) encodeValue(type, record.data, `the data of ${list} record ${i} ('${record.shader}')`, recordWords);
    });
    return rows;
  };
  const records = {
    hit: pack('hit', (i) => groupStages(compiled.table.hit[i])),
    miss: pack('miss', (i) => [compiled.table.miss[i]]),
    callable: pack('callable', (i) => [compiled.table.callable[i]]),
  };
  return { regions: [...regions, Uint32Array.from(recordWords)], slots, records };
}

type DataInput = Input & { kind: 'data' };

/** What the data is a whole number of. */
const unitOf = ({ type }: DataInput): DataInput['type'] => (wordCount(type) === 0 ? elementType(type) : type);

function dataWords(input: DataInput, given: Exclude<Scene['data'][string], { texture: Texture }>): Uint32Array {
  if ('value' in given) {
    const words: number[] = [];
    encodeValue(input.type, given.value, `the data '${input.name}'`, words);
    return Uint32Array.from(words);
  }
  const unit = unitOf(input);
  const [size, unitSize] = [given.bytes.length, 4 * wordCount(unit)];
  if (unit === input.type ? size !== unitSize : size % unitSize !== 0) {
    throw new InputError(
      `the file for the data '${input.name}' has ${size} bytes, but each ${typeToString(unit)} takes ${unitSize}`,
    );
  }
  return new Uint32Array(new Uint8Array(given.bytes).buffer);
}
