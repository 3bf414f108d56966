import { InputError } from '../../errors.ts';
import { allLinesOf, parseNumber, quoted } from './mesh-file.ts';

const TYPES = {
  int8: { bytes: 1, get: 'getInt8' },
  uint8: { bytes: 1, get: 'getUint8' },
  int16: { bytes: 2, get: 'getInt16' },
  uint16: { bytes: 2, get: 'getUint16' },
  int32: { bytes: 4, get: 'getInt32' },
  uint32: { bytes: 4, get: 'getUint32' },
  float32: { bytes: 4, get: 'getFloat32' },
  float64: { bytes: 8, get: 'getFloat64' },
} as const;
const OLD_NAMES = ['char', 'uchar', 'short', 'ushort', 'int', 'uint', 'float', 'double'];
const MAX_HEADER_BYTES = 2 ** 20;
const TEXT_CHUNK_BYTES = 2 ** 16;

export type PlyType = keyof typeof TYPES;

export interface PlyProperty {
  name: string;
  type: PlyType;
  /** A list's. */
  countType?: PlyType;
}

export interface PlyElement {
  name: string;
  count: number;
  properties: PlyProperty[];
}

/** A row has a number or a list for each property. It is reused. */
export type Row = (number | number[])[];

/**
 * PLY's header and rows, whatever they mean. three's and loaders.gl's readers silently drop every face of over four
 * corners, and offer no way to reach the rows.
 */
export class PlyReader {
  readonly elements: PlyElement[] = [];
  readonly comments: string[] = [];
  private readonly next: (type: PlyType) => number;
  private reading = { name: '', row: 0 };
  private readonly place = () => `${this.reading.name} ${this.reading.row}`;

  constructor(bytes: Uint8Array) {
    const start = new TextDecoder('latin1').decode(bytes.subarray(0, MAX_HEADER_BYTES));
    if (!/^\W{0,4}ply\s/i.test(start)) throw new InputError('not a PLY file: it does not begin with "ply"');
    // A binary body may begin with a line feed, so the header ends as its first line does.
    const newline = /\r\n?|\n/.exec(start)?.[0];
    const end = new RegExp(`[\\r\\n][ \\t]*end_header[ \\t]*(${newline}|\\r?\\n)`, 'i').exec(start);
    if (!end) throw new InputError('it is truncated or damaged: it has no "end_header"');
    const format = this.readHeader(allLinesOf(bytes.subarray(0, end.index)));
    const body = bytes.subarray(end.index + end[0].length);
    if (format === 'ascii') this.next = this.textReader(body);
    else if (/^binary_(little|big)_endian$/.test(format))
      this.next = this.binaryReader(body, format.includes('little'));
    else throw new InputError(`its format is ${quoted(format)}, not ascii or binary`);

    let least = 0;
    for (const { name, count, properties } of this.elements) {
      for (const { type, countType = type } of properties)
        least += count * (format === 'ascii' ? 2 : TYPES[countType].bytes);
      if (least > body.length + 1)
        throw new InputError(`it is truncated: it has no room for ${count} of ${quoted(name)}`);
    }
  }

  /** Elements must be read in their order. */
  read({ name, count, properties }: PlyElement, take?: (row: Row, index: number) => void): void {
    if (properties.length === 0) return;
    const row: Row = properties.map(({ countType }) => (countType ? [] : 0));
    const reading = { name, row: 0 };
    for (this.reading = reading; reading.row < count; reading.row++) {
      for (let p = 0; p < properties.length; p++) {
        const { type, countType } = properties[p];
        if (!countType) {
          row[p] = this.next(type);
          continue;
        }
        const [list, length] = [row[p] as number[], this.next(countType)];
        if (!(Number.isInteger(length) && length >= 0 && length <= 2 ** 20)) {
          throw new InputError(`${this.place()}: a list cannot have ${length} items`);
        }
        for (let i = 0; i < length; i++) list[i] = this.next(type);
        if (list.length !== length) list.length = length;
      }
      take?.(row, reading.row);
    }
  }

  /** Returns the format. Old exporters write comments without the keyword, so unknown lines are skipped. */
  private readHeader(lines: string[]): string {
    let format = '';
    for (const [i, line] of lines.entries()) {
      const [keyword, ...words] = line.trim().toLowerCase().split(/\s+/);
      const damaged = () => new InputError(`line ${i + 1}: ${quoted(line)} is not a valid ${keyword}`);
      const typeOf = (word: string) => {
        const type = Object.keys(TYPES).find((name, at) => word === name || word === OLD_NAMES[at]);
        if (!type) throw damaged();
        return type as PlyType;
      };
      if (keyword === 'format') format = words[0] ?? '';
      else if (keyword === 'comment') this.comments.push(line.trim().slice(keyword.length).trim());
      else if (keyword === 'element') {
        if (!/^\d+$/.test(words[1])) throw damaged();
        this.elements.push({ name: words[0], count: Number(words[1]), properties: [] });
      } else if (keyword === 'property') {
        const countType = words[0] === 'list' ? typeOf(words[1]) : undefined;
        const [type, name] = words.slice(countType ? 2 : 0);
        const element = this.elements.at(-1);
        if (!element || !name) throw damaged();
        element.properties.push({ name, type: typeOf(type), countType });
      }
    }
    return format;
  }

  private truncated(): InputError {
    return new InputError(`it is truncated: it ends in ${this.place()}`);
  }

  private binaryReader(body: Uint8Array, littleEndian: boolean): PlyReader['next'] {
    const view = new DataView(body.buffer, body.byteOffset, body.length);
    let at = 0;
    return (type) => {
      const { bytes, get } = TYPES[type];
      at += bytes;
      if (at > body.length) throw this.truncated();
      return view[get](at - bytes, littleEndian);
    };
  }

  private textReader(body: Uint8Array): PlyReader['next'] {
    const decoder = new TextDecoder();
    let [words, word, at] = [[] as string[], 0, 0];
    return () => {
      while (word === words.length) {
        if (at >= body.length) throw this.truncated();
        let end = at + TEXT_CHUNK_BYTES;
        while (body[end] > 32 && end < at + 2 * TEXT_CHUNK_BYTES) end++;
        [words, word, at] = [decoder.decode(body.subarray(at, end)).match(/\S+/g) ?? [], 0, end];
      }
      return parseNumber(words[word++], this.place);
    };
  }
}
