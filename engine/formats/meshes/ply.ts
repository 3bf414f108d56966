import { InputError } from '../../errors.ts';
import type { Vec3 } from '../../scene/scene.ts';
import { flipV, GrowingArray, gather, sequence } from '../arrays.ts';
import { MemoryBudget } from '../limits.ts';
import { checkTriangleCount, linearColors, type MeshFile, recentre } from './mesh-file.ts';
import { type PlyElement, PlyReader, type Row } from './ply-elements.ts';
import { triangulate } from './polygon.ts';
import { type Vertices, weldByMaterial } from './weld.ts';

const POSITION = [['x', 'y', 'z']];
const NORMAL = [
  ['nx', 'ny', 'nz'],
  ['normal_x', 'normal_y', 'normal_z'],
];
const UV = [
  ['s', 't'],
  ['u', 'v'],
  ['texture_u', 'texture_v'],
  ['texture_s', 'texture_t'],
];
const COLOR = [
  ['red', 'green', 'blue'],
  ['diffuse_red', 'diffuse_green', 'diffuse_blue'],
  ['r', 'g', 'b'],
];
const CORNERS = [['vertex_indices'], ['vertex_index']];

/** Where the first spelling that an element has lies in its rows. */
function findColumns({ properties }: PlyElement, spellings: string[][], lists = false): number[] | undefined {
  const find = (name: string) =>
    properties.findIndex((each) => each.name === name && Boolean(each.countType) === lists);
  return spellings.map((names) => names.map(find)).find((columns) => !columns.includes(-1));
}

/** Collects some of an element's properties. */
class Table<T extends Float32Array | Float64Array> {
  constructor(
    readonly columns: number[],
    readonly values: T,
  ) {}

  take(row: Row, index: number): void {
    const { columns, values } = this;
    for (let c = 0; c < columns.length; c++) values[index * columns.length + c] = row[columns[c]] as number;
  }
}

interface Faces {
  /** Three a triangle. */
  corners: Uint32Array;
  /** For each corner. */
  uvs?: Float32Array;
  colors?: Float32Array;
  /** For each triangle. */
  textures: Uint32Array;
}

export function read(bytes: Uint8Array): MeshFile {
  const ply = new PlyReader(bytes);
  const budget = new MemoryBudget();
  const warnings = new Set<string>();
  const images = ply.comments.flatMap((comment) => /^TextureFile\s+(.+)/i.exec(comment)?.[1] ?? []);
  let [vertices, origin]: [Vertices?, Vec3?] = [];
  let faces: Faces | undefined;
  for (const element of ply.elements) {
    if (element.name === 'vertex' && !vertices) [vertices, origin] = readVertices(ply, element, budget);
    else if (element.name === 'face' && element.count > 0 && !faces) {
      if (!vertices) throw new InputError('it has no vertices before its faces');
      faces = readFaces(ply, element, vertices.positions, images.length, budget, warnings);
    } else {
      if (element.name === 'edge' && element.count) warnings.add('Points and lines have no surface, and are left out.');
      if (element.name === 'tristrips') throw new InputError('triangle strips are not supported; save it with faces');
      ply.read(element);
    }
  }
  if (!vertices || !faces?.corners.length) {
    throw new InputError('it has no faces: point clouds and Gaussian splats have no surface to trace');
  }
  const isTextured = images.length > 0 && (faces.uvs ?? vertices.uvs);
  // Scanners write a texture and, as a preview of it, colours too.
  if (isTextured) vertices.colors = faces.colors = undefined;
  return {
    objects: [{ name: '', ...geometriesOf(vertices, faces, budget) }],
    materials: isTextured ? images.map((texture) => ({ name: texture, texture })) : [{ name: '' }],
    origin,
    warnings: [...warnings],
  };
}

function geometriesOf(vertices: Vertices, { corners, uvs, colors, textures }: Faces, budget: MemoryBudget) {
  if (!uvs && (!colors || vertices.colors)) {
    return { geometries: [{ kind: 'triangles' as const, indices: corners, ...vertices }], materials: [0] };
  }
  budget.spend(corners.length * 16, 'its faces');
  const unshared = {
    positions: gather(vertices.positions, 3, corners),
    normals: vertices.normals && gather(vertices.normals, 3, corners),
    uvs: uvs ?? (vertices.uvs && gather(vertices.uvs, 2, corners)),
    colors: vertices.colors ? gather(vertices.colors, 4, corners) : colors,
  };
  return weldByMaterial(unshared, sequence(corners.length), textures);
}

function tableOf(element: PlyElement, spellings: string[][], budget: MemoryBudget): Table<Float32Array> | undefined {
  const columns = findColumns(element, spellings);
  if (!columns) return undefined;
  budget.spend(element.count * 16, `its ${element.name} list`);
  return new Table(columns, new Float32Array(element.count * columns.length));
}

/** Alpha is left out: exporters write 0 or 255 for opaque. */
function colorsOf({ properties }: PlyElement, { columns, values }: Table<Float32Array>): Float32Array {
  const { type } = properties[columns[0]];
  return linearColors(values, type.startsWith('float') ? undefined : type === 'uint16' ? 65_535 : 255);
}

function readVertices(ply: PlyReader, element: PlyElement, budget: MemoryBudget): [Vertices, Vec3?] {
  const columns = findColumns(element, POSITION);
  if (!columns) throw new InputError('its vertices have no x, y and z');
  budget.spend(element.count * 24, 'its vertex list');
  const exact = new Table(columns, new Float64Array(element.count * 3));
  const [normals, uvs, colors] = [NORMAL, UV, COLOR].map((spellings) => tableOf(element, spellings, budget));
  const tables = [exact, normals, uvs, colors].filter((table) => table !== undefined);
  ply.read(element, (row, index) => {
    for (const table of tables) table.take(row, index);
  });
  const { positions, origin } = recentre(exact.values);
  const vertices = {
    positions,
    // Some exporters fill them with zeros.
    normals: normals?.values.some(Boolean) ? normals.values : undefined,
    uvs: uvs && flipV(uvs.values),
    colors: colors && colorsOf(element, colors),
  };
  return [vertices, origin];
}

function readFaces(
  ply: PlyReader,
  element: PlyElement,
  positions: Float32Array,
  imageCount: number,
  budget: MemoryBudget,
  warnings: Set<string>,
): Faces {
  const [cornerColumn] = findColumns(element, CORNERS, true) ?? [];
  if (cornerColumn === undefined) throw new InputError('its faces have no vertex_indices');
  const [uvColumn] = findColumns(element, [['texcoord']], true) ?? [];
  const [imageColumn] = findColumns(element, [['texnumber']]) ?? [];
  const colors = tableOf(element, COLOR, budget);
  checkTriangleCount(element.count);

  const vertexCount = positions.length / 3;
  const corners = new GrowingArray(new Uint32Array(element.count * 3));
  const uvs = uvColumn === undefined ? undefined : new GrowingArray(new Float32Array(element.count * 6));
  const faceOfCorner = colors && new GrowingArray(new Uint32Array(element.count * 3));
  const textures = new GrowingArray(new Uint32Array(element.count));
  const triangle = [0, 1, 2];
  ply.read(element, (row, face) => {
    const vertices = row[cornerColumn] as number[];
    for (const vertex of vertices) {
      if (Number.isInteger(vertex) && vertex >= 0 && vertex < vertexCount) continue;
      throw new InputError(`face ${face} uses vertex ${vertex}, but there are ${vertexCount}`);
    }
    if (vertices.length < 3) warnings.add('Faces with fewer than three corners are left out.');
    checkTriangleCount(textures.length + vertices.length - 2);
    colors?.take(row, face);
    for (const corner of vertices.length === 3 ? triangle : triangulate(positions, vertices)) {
      corners.push(vertices[corner]);
      faceOfCorner?.push(face);
      if (uvs) for (let c = 0; c < 2; c++) uvs.push((row[uvColumn] as number[])[2 * corner + c] ?? 0);
    }
    const image = uvs && imageColumn !== undefined ? (row[imageColumn] as number) : 0;
    for (let i = 2; i < vertices.length; i++) textures.push(image > 0 && image < imageCount ? image : 0);
  });
  return {
    corners: corners.values(),
    uvs: uvs && flipV(uvs.values()),
    colors: colors && faceOfCorner && gather(colorsOf(element, colors), 4, faceOfCorner.values()),
    textures: textures.values(),
  };
}
