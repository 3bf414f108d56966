import type { MapName } from './material.ts';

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

export type Vec2 = readonly [number, number];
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
  /** A second set, for textures whose `uvSet` is 1. */
  uvs1?: Float32Array;
  /** Four a vertex, linear. */
  colors?: Float32Array;
  /** Four a vertex, as in glTF: the way U grows, then the sign of the bitangent. */
  tangents?: Float32Array;
  /** The same number of each for every vertex, a multiple of four. A vertex's weights sum to 1. */
  skin?: { joints: Uint32Array; weights: Float32Array };
  morphTargets?: readonly MorphTarget[];
}

/** Offsets, three a vertex. */
export interface MorphTarget {
  positions?: Float32Array;
  normals?: Float32Array;
}

/** The shape that one instance gives its mesh: morphed first, then skinned. */
export interface Deformation {
  /** One for each morph target. */
  weights?: Float32Array;
  /** Twelve a joint: the three rows of its matrix from the mesh's rest pose to the instance's object space. */
  joints?: Float32Array;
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
  deformation?: Deformation;
  /** `RayKind` bits. Its sub-meshes are then not opaque, so that any-hit stages can let those rays pass. */
  hiddenFrom?: number;
}

/** Reflection rays follow a shiny bounce or pass through glass. Matte bounces count as shadow rays. */
export const RayKind = { camera: 0x1, shadow: 0x2, reflection: 0x4 } as const;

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
  /** Which of a geometry's UVs a material reads it with. Left out: 0. */
  uvSet?: 0 | 1;
  /** How a material moves those UVs, as KHR_texture_transform does. The rotation is in radians. */
  transform?: { offset: Vec2; rotation: number; scale: Vec2 };
}

/** glTF's material with its extensions. `MATERIAL_MAPS` in `material.ts` says how each map is read. */
export interface Material extends Partial<Record<MapName, Texture>> {
  name: string;
  /** Linear colour and alpha. */
  baseColor: Vec4;
  emission: Vec3;
  metallic: number;
  roughness: number;
  normalScale: number;
  transmission: number;
  ior: number;
  /** Light passes without bending, as through a pane or a bubble. Otherwise the mesh bounds a solid. */
  thinWalled: boolean;
  /** What white light becomes after `attenuationDistance` metres inside the solid. */
  attenuationColor: Vec3;
  attenuationDistance: number;
  /** 20 over the Abbe number. */
  dispersion: number;
  specular: number;
  specularColor: Vec3;
  clearcoat: number;
  clearcoatRoughness: number;
  clearcoatNormalScale: number;
  sheenColor: Vec3;
  sheenRoughness: number;
  iridescence: number;
  iridescenceIor: number;
  /** The film's nanometres where its map is 0 and 1. Without a map, the second. */
  iridescenceThickness: Vec2;
  anisotropy: number;
  /** Degrees from the tangent. */
  anisotropyRotation: number;
  /** It shows its base colour, whatever the light. */
  unlit: boolean;
  /** To the camera it shows only the shadows that fall on it. */
  shadowCatcher: boolean;
  alphaMode: 'opaque' | 'mask' | 'blend';
  alphaCutoff: number;
  doubleSided: boolean;
}

/**
 * A light in world space, in glTF's units: lux for a directional one, and candela for the rest. A rectangle's candela
 * are along its direction, so no light's size changes its brightness.
 */
export interface Light {
  name?: string;
  type: 'point' | 'spot' | 'directional' | 'sphere' | 'rectangle';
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
  /** A sphere's. */
  radius?: number;
  /** A rectangle's two sides, at right angles to each other and to `direction`. `position` is its centre. */
  sides?: readonly [Vec3, Vec3];
}

export interface Camera {
  eye: Vec3;
  target: Vec3;
  up: Vec3;
  /** Vertical, in degrees. */
  fov: number;
  /** The view's height in metres. When present the camera is orthographic and `fov` is unused. */
  orthographicHeight?: number;
  /** Depth of field, in metres. The distance is along the line of sight. */
  lens?: { radius: number; focusDistance: number };
}

/** Radiance straight up, at the horizon and straight down. A constant environment has all three the same. */
export interface Environment {
  zenith: Vec3;
  horizon: Vec3;
  ground: Vec3;
  /** Latitude and longitude, in place of the three colours. Its centre lies along +X before it turns about Y. */
  map?: { image: LinearImage; intensity: number /** Radians. */; rotation: number };
  /** What the camera sees in its place. It lights the scene all the same. */
  background?: Vec3 | 'transparent';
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
