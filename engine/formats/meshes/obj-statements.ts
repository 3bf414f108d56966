import { InputError } from '../../errors.ts';
import { getOrMake } from '../../scene/evaluation/memo.ts';
import { GrowingArray } from '../arrays.ts';
import { checkTriangleCount, linesOf, parseNumber, quoted } from './mesh-file.ts';
import { triangulate } from './polygon.ts';

const LIST_NAMES = ['vertex', 'texture coordinate', 'normal'];
const TRIANGLE = [0, 1, 2];
/** The smoothing group of a face that brings its own normals. */
export const HAS_NORMALS = 0;
/** Each flat face is a smoothing group of its own, numbered from here down. */
export const FLAT = -1;

/**
 * An OBJ's lists and triangles. three's loader takes a gigabyte for a million triangles, makes fans of concave faces,
 * and turns an object with one loose edge into lines.
 */
export class ObjStatements {
  readonly positions = new GrowingArray(new Float64Array());
  /** Empty, or for every vertex, with NaN where one has no colour. */
  readonly colors = new GrowingArray(new Float32Array());
  /** These two begin with an entry for corners that have none. */
  readonly uvs = new GrowingArray(new Float32Array());
  readonly normals = new GrowingArray(new Float32Array());
  /** Each corner's place in `positions`, `uvs` and `normals`, and its smoothing group. */
  readonly corners = LIST_NAMES.map(() => new GrowingArray(new Uint32Array()));
  readonly smoothing = new GrowingArray(new Float32Array());
  /** For each triangle, a value of `materials`. */
  readonly material = new GrowingArray(new Uint32Array());
  readonly materials = new Map<string, number>();
  /** Each with its first triangle. */
  readonly objects = [{ name: '', first: 0 }];
  readonly libraries: string[] = [];
  readonly warnings = new Set<string>();

  private readonly counts = [0, 0, 0];
  private group = 0;
  private materialName = '';
  private line = 0;
  private readonly place = () => `line ${this.line}`;

  constructor(bytes: Uint8Array) {
    for (let i = 0; i < 2; i++) this.uvs.push(0);
    for (let i = 0; i < 3; i++) this.normals.push(0);
    let start = '';
    for (const line of linesOf(bytes)) {
      this.line++;
      const text = line.trim();
      // A comment may end with a folder's backslash, which elsewhere continues the statement.
      if (text[0] === '#') continue;
      if (text.endsWith('\\')) start += `${text.slice(0, -1)} `;
      else {
        this.read(start ? (start + text).trim() : text);
        start = '';
      }
    }
    this.read(start.trim());
    if (this.material.length === 0) {
      throw new InputError(this.counts[0] ? 'it has points but no faces' : 'not an OBJ file: it has no vertices');
    }
    if (this.colors.length > 0) this.fillColors();
  }

  private read(statement: string): void {
    const words = statement.split(/\s+/);
    const keyword = words.shift() as string;
    const rest = () => statement.slice(keyword.length).trim();
    const comment = words.findIndex((word) => word[0] === '#');
    if (comment >= 0) words.length = comment;
    switch (keyword.toLowerCase()) {
      case 'v':
        if (words.length >= 6) {
          this.fillColors();
          for (let i = 3; i < 6; i++) this.colors.push(parseNumber(words[i], this.place));
        }
        this.vector(0, this.positions, words, 3);
        break;
      case 'vt':
        this.vector(1, this.uvs, words.length === 1 ? [words[0], '0'] : words, 2);
        break;
      case 'vn':
        this.vector(2, this.normals, words, 3);
        break;
      case 'f':
        if (words.length >= 3) this.face(words);
        else this.warnings.add('Faces with fewer than three corners are left out.');
        break;
      case 'o':
      case 'g':
        this.objects.push({ name: rest(), first: this.material.length });
        break;
      case 's':
        this.group = words[0]?.toLowerCase() === 'on' ? 1 : Math.abs(Number(words[0])) || 0;
        break;
      case 'usemtl':
        this.materialName = rest();
        break;
      case 'mtllib':
        for (const name of rest().split(/(?<=\.mtl"?)\s+/i)) this.libraries.push(name);
        break;
      case 'l':
      case 'p':
        this.warnings.add('Points and lines have no surface, and are left out.');
        break;
      case 'curv':
      case 'surf':
        this.warnings.add('Free-form curves and surfaces are not supported, and are left out.');
    }
  }

  private fillColors(): void {
    while (this.colors.length < this.positions.length) this.colors.push(Number.NaN);
  }

  private vector(list: number, values: { push(value: number): void }, words: string[], size: number): void {
    if (words.length < size) throw new InputError(`${this.place()}: a ${LIST_NAMES[list]} needs ${size} numbers`);
    this.counts[list]++;
    for (let i = 0; i < size; i++) values.push(parseNumber(words[i], this.place));
  }

  private face(words: string[]): void {
    checkTriangleCount(this.material.length + words.length - 2);
    const [vertices, uvs, normals]: number[][] = [[], [], []];
    for (const word of words) {
      const parts = word.split('/');
      vertices.push(this.resolve(0, parts[0]) - 1);
      uvs.push(this.resolve(1, parts[1]));
      normals.push(this.resolve(2, parts[2]));
    }
    // Only neighbours need tell flat faces apart, and larger numbers would not fit a float.
    const group = normals.includes(0) ? this.group || FLAT - (this.material.length % 2 ** 23) : HAS_NORMALS;
    for (const corner of words.length === 3 ? TRIANGLE : triangulate(this.positions.room, vertices)) {
      this.corners[0].push(vertices[corner]);
      this.corners[1].push(uvs[corner]);
      this.corners[2].push(normals[corner]);
      this.smoothing.push(group);
    }
    const material = getOrMake(this.materials, this.materialName, () => this.materials.size);
    for (let i = 2; i < words.length; i++) this.material.push(material);
  }

  /** Counts from 1, with 0 for none. */
  private resolve(list: number, word = ''): number {
    const [index, count] = [Number(word), this.counts[list]];
    if (!Number.isInteger(index)) throw new InputError(`${this.place()}: ${quoted(word)} is not an index`);
    if (index !== 0 && Math.abs(index) <= count) return index > 0 ? index : count + 1 + index;
    // Exporters write 0 for none, and name lists that they then leave out.
    if (list > 0 && (index === 0 || count === 0)) return 0;
    throw new InputError(`${this.place()}: a face uses ${LIST_NAMES[list]} ${index}, but ${count} come before it`);
  }
}
