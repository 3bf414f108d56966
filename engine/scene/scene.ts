/**
 * A document evaluated at one time, for one variant: the plain data that the tracer takes. It is immutable, and parts
 * that did not change keep their identity from one evaluation to the next, which is how the tracer finds the smallest
 * GPU update.
 */
export interface Scene {
  /** Dropped instances stay in the list, so that `instanceIndex()` is stable while culling changes. */
  instances: readonly Instance[];
  materials: readonly Material[];
  lights: readonly Light[];
  camera: Camera;
  environment: Environment;
  pipeline: Pipeline;
  table: ShaderTable;
  /** Values for the fields of the pipeline's `Params` struct. A field that is absent takes its `@default`. */
  params: Readonly<Record<string, Value>>;
  /** Values for the pipeline's `@data` variables. Bytes are tightly packed little-endian 32-bit scalars. */
  data: Readonly<Record<string, { value: Value } | { bytes: Uint8Array } | { texture: Texture }>>;
  /** Seconds of animation. */
  time: number;
}

export type Vec3 = readonly [number, number, number];
export type Vec4 = readonly [number, number, number, number];
/** Sixteen numbers, column-major, in double precision. */
export type Matrix = readonly number[];
/** JSON for a WGSL value: vectors, matrices and arrays are lists, structs are objects, menu choices may be names. */
export type Value = number | boolean | string | readonly Value[] | { readonly [field: string]: Value };

export interface Bounds {
  min: Vec3;
  max: Vec3;
}

export interface TriangleGeometry {
  kind: 'triangles';
  positions: Float32Array;
  /** Three a triangle, each below the vertex count. Front faces are counter-clockwise. */
  indices: Uint32Array;
  normals?: Float32Array;
  /** Two a vertex; 0,0 is the image's top left, as in glTF. */
  uvs?: Float32Array;
  /** Four a vertex, linear. */
  colors?: Float32Array;
}

export interface BoxGeometry {
  kind: 'boxes';
  /** Six a procedural primitive: minimum, then maximum. */
  boxes: Float32Array;
}

export type Geometry = TriangleGeometry | BoxGeometry;

/** What instances share: DXR's bottom-level structure. */
export interface Mesh {
  geometries: readonly Geometry[];
}

export const InstanceFlag = {
  triangleCullDisable: 0x1,
  triangleFrontCounterclockwise: 0x2,
  forceOpaque: 0x4,
  forceNonOpaque: 0x8,
} as const;

export const GeometryFlag = { opaque: 0x1, noDuplicateAnyHit: 0x2 } as const;

/** How one instance uses one geometry of its mesh. */
export interface SubMesh {
  /** An index into `Scene.materials`. */
  material: number;
  /** `GeometryFlag` bits. */
  flags: number;
  /** The culling rule that dropped it, in plain words. No ray meets a dropped sub-mesh. */
  dropped?: string;
}

export interface Instance {
  /** Unique in the scene, and the same from one evaluation to the next. */
  key: string;
  name: string;
  mesh: Mesh;
  /** Object to world. One that cannot be inverted is never hit. */
  transform: Matrix;
  /** One for each of the mesh's geometries. A dropped instance has them all dropped. */
  subMeshes: readonly SubMesh[];
  /** What `instanceId()` returns: 24 bits. */
  id: number;
  /** 8 bits. */
  mask: number;
  /** `InstanceFlag` bits. */
  flags: number;
  /** The instance's term of the hit record index: 24 bits. */
  tableOffset: number;
  /** An animated instance is never merged, so moving it costs a top-level update only. */
  animated: boolean;
}

/** Eight-bit RGBA, top row first, alpha not premultiplied. */
export interface Bitmap {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** Linear RGBA, top row first. */
export interface LinearImage {
  width: number;
  height: number;
  pixels: Float32Array;
}

export type Wrap = 'repeat' | 'clamp' | 'mirror';

export interface Texture {
  image: Bitmap;
  colorSpace: 'srgb' | 'linear';
  wrap: readonly [Wrap, Wrap];
  filter: 'linear' | 'nearest';
}

export interface Material {
  name: string;
  /** Linear colour and alpha. */
  baseColor: Vec4;
  baseColorTexture?: Texture;
  emission: Vec3;
  emissionTexture?: Texture;
  metallic: number;
  roughness: number;
  transmission: number;
  ior: number;
  alphaMode: 'opaque' | 'mask' | 'blend';
  alphaCutoff: number;
  doubleSided: boolean;
}

/** glTF's punctual lights in world space: candela for point and spot, lux for directional. */
export interface Light {
  type: 'point' | 'spot' | 'directional';
  position: Vec3;
  /** Unit length, the way the light travels. */
  direction: Vec3;
  color: Vec3;
  intensity: number;
  /** Radians from a spot's axis. */
  innerCone: number;
  outerCone: number;
  /** A directional light's angular diameter in radians; 0 gives hard shadows. */
  angle: number;
}

export interface Camera {
  eye: Vec3;
  target: Vec3;
  up: Vec3;
  /** Vertical, in degrees. */
  fov: number;
  /** The view's height in metres. When present the camera is orthographic and `fov` is unused. */
  orthographicHeight?: number;
}

/** Radiance straight up, at the horizon and straight down. A constant environment has all three the same. */
export interface Environment {
  zenith: Vec3;
  horizon: Vec3;
  ground: Vec3;
}

/** Stages are named by their WGSL function. */
export interface HitGroup {
  closestHit?: string;
  anyHit?: string;
  intersection?: string;
}

export interface Pipeline {
  /** The files that hold the stages: relative to the scene's folder, or shipped, as `rayscope:pipelines/NAME.wgsl`. */
  files: readonly string[];
  /** The text of each of those files and of all they import, shipped ones aside, by the same paths. */
  sources: Readonly<Record<string, string>>;
  /** May be left out when the files hold only one. */
  rayGeneration?: string;
  /** At most 15. `shadow` becomes the constant `RAY_TYPE_SHADOW`, and so on, in order from 0. */
  rayTypes: readonly string[];
  hitGroups: Readonly<Record<string, HitGroup>>;
  /** 0 to 31. Ray generation is at depth 0, so 1 lets it trace and no other stage. */
  maxRecursionDepth: number;
  /** 0 to 31. */
  maxCallableDepth: number;
  /** What one sample may spend on loops, traces and calls. */
  sampleBudget: number;
}

export const DEFAULT_SAMPLE_BUDGET = 2 ** 21;

export interface TableRecord {
  /** A hit group's name in a hit record, a stage's name elsewhere. Left out, the record is null: it runs nothing. */
  shader?: string;
  /** What the stage's `@record` variable reads. */
  data?: Value;
}

export interface ShaderTable {
  hit: readonly TableRecord[];
  miss: readonly TableRecord[];
  callable: readonly TableRecord[];
}
