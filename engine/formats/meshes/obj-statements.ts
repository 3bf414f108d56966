import { InputError } from '../../errors.ts';
import { getOrMake } from '../../scene/evaluation/memo.ts';
import type { Vec3 } from '../../scene/scene.ts';
import { Extent, linesOf, parseNumber, quoted } from './mesh-file.ts';

/** The loader keeps some 400 bytes for each on JavaScript's heap. */
const MAX_TRIANGLES = 5_000_000;
const LISTS = ['v', 'vt', 'vn'] as const;
const LIST_NAMES = ['vertex', 'texture coordinate', 'normal'];
/** The smoothing group of a face that brings its own normals. */
export const HAS_NORMALS = -1;

/**
 * Checks an OBJ line by line, and keeps what three's loader reads rightly. The loader makes NaN of a bad index, turns
 * an object with one loose edge into lines, and forgets its polygons and smoothing groups.
 */
export class ObjStatements {
  /** For each face. A smoothing group of 0 is flat. */
  readonly faces = { corners: [] as number[], smoothing: [] as number[], material: [] as number[] };
  readonly materials = new Map<string, number>();
  readonly libraries: string[] = [];
  readonly warnings = new Set<string>();
  readonly origin?: Vec3;
  readonly text: string;

  private readonly counts = [0, 0, 0];
  private readonly extent = new Extent();
  private colored = 0;
  private brightest = 0;
  private triangles = 0;
  private smoothing = 0;
  private material = '';
  private line = 0;
  private readonly place = () => `line ${this.line + 1}`;

  constructor(bytes: Uint8Array) {
    const lines = linesOf(bytes);
    // Or the loader would give the first name to the faces before it.
    const kept = ['o'];
    for (; this.line < lines.length; this.line++) {
      let [start, last] = ['', lines[this.line].trim()];
      // A backslash continues a statement, but may also end a folder's name in a comment.
      while (last.endsWith('\\') && last[0] !== '#') {
        start += `${last.slice(0, -1)} `;
        last = lines[++this.line]?.trim() ?? '';
      }
      const statement = this.check((start + last).trim());
      if (statement) kept.push(statement);
    }
    if (this.triangles === 0) {
      throw new InputError(this.counts[0] ? 'it has points but no faces' : 'not an OBJ file: it has no vertices');
    }
    this.origin = this.extent.farCentre();
    const isPlain = !this.origin && this.brightest <= 1 && [0, this.counts[0]].includes(this.colored);
    this.text = (isPlain ? kept : kept.map((statement) => this.adjusted(statement))).join('\n');
  }

  /** Returns what the loader should see. */
  private check(statement: string): string | undefined {
    const [keyword, ...words] = statement.split(/\s+/);
    const rest = () => statement.slice(keyword.length).trim();
    const comment = words.findIndex((word) => word[0] === '#');
    if (comment >= 0) words.length = comment;
    switch (keyword.toLowerCase()) {
      case 'v':
        return this.vertex(words);
      case 'vt':
        return this.vector(1, words.length === 1 ? [words[0], '0'] : words, 2);
      case 'vn':
        return this.vector(2, words, 3);
      case 'f':
        return this.face(words);
      case 'o':
      case 'g':
        return `o ${rest()}`;
      case 's':
        this.smoothing = words[0]?.toLowerCase() === 'on' ? 1 : Math.abs(Number(words[0])) || 0;
        break;
      case 'usemtl':
        this.material = rest();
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
    return undefined;
  }

  private vector(list: number, words: string[], size: number): string {
    if (words.length < size) throw new InputError(`${this.place()}: a ${LIST_NAMES[list]} needs ${size} numbers`);
    this.counts[list]++;
    let statement: string = LISTS[list];
    for (let i = 0; i < size; i++) {
      const value = parseNumber(words[i], this.place);
      if (list === 0 && i < 3) this.extent.add(i, value);
      else if (list === 0 && value > this.brightest) this.brightest = value;
      statement += Number.isNaN(value) ? ' NaN' : ` ${words[i]}`;
    }
    return statement;
  }

  private vertex(words: string[]): string {
    if (words.length >= 6) this.colored++;
    return this.vector(0, words, words.length >= 6 ? 6 : 3);
  }

  private face(words: string[]): string | undefined {
    if (words.length < 3) {
      this.warnings.add('Faces with fewer than three corners are left out.');
      return undefined;
    }
    const has = [true, true, true];
    const corners = words.map((word) => word.split('/'));
    for (const corner of corners) {
      for (let list = 0; list < 3; list++) {
        const [index, count] = [Number(corner[list] || 0), this.counts[list]];
        if (!/^[-+]?\d*$/.test(corner[list] ?? '')) {
          throw new InputError(`${this.place()}: ${quoted(corner.join('/'))} is not a face's corner`);
        }
        if (index !== 0 && Math.abs(index) <= count) continue;
        // Exporters write 0 for none, and name lists that they then leave out.
        if (list > 0 && (index === 0 || count === 0)) has[list] = false;
        else
          throw new InputError(
            `${this.place()}: a face uses ${LIST_NAMES[list]} ${index}, but ${count} come before it`,
          );
      }
    }
    this.triangles += words.length - 2;
    if (this.triangles > MAX_TRIANGLES) {
      throw new InputError(`it is past the limit of ${MAX_TRIANGLES} triangles for OBJ; save it as GLB or PLY`);
    }
    this.faces.corners.push(words.length);
    this.faces.smoothing.push(has[2] ? HAS_NORMALS : this.smoothing);
    this.faces.material.push(getOrMake(this.materials, this.material, () => this.materials.size));
    return `f ${corners.map(([v, vt, vn]) => `${v}/${has[1] ? vt : ''}/${has[2] ? vn : ''}`).join(' ')}`;
  }

  /** Moves a vertex to the origin, and gives it a colour from 0 to 1 if any has one. */
  private adjusted(statement: string): string {
    if (!statement.startsWith('v ')) return statement;
    const numbers = statement.split(' ').slice(1).map(Number);
    const white = this.brightest > 2 ? 255 : 1;
    const position = numbers.slice(0, 3).map((value, axis) => value - (this.origin?.[axis] ?? 0));
    const color = this.colored ? [3, 4, 5].map((i) => (numbers[i] ?? white) / white) : [];
    return ['v', ...position, ...color].join(' ');
  }
}
