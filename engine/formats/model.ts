import type { Light, Material, Matrix, Mesh, Vec3, Vec4 } from '../scene/scene.ts';

/** A model file's default scene as plain arrays, whatever its format. */
export interface Model {
  /** Parents come before their children. */
  nodes: readonly ModelNode[];
  materials: readonly Material[];
  animations: readonly ModelAnimation[];
  /** The names of its sets of materials, as in KHR_materials_variants. */
  materialVariants?: readonly string[];
  /** What the file holds that was left out or repaired, in plain words. */
  warnings: readonly string[];
}

export interface ModelNode {
  name: string;
  /** An index into `Model.nodes`. */
  parent?: number;
  translation: Vec3;
  /** A quaternion: x, y, z, w. */
  rotation: Vec4;
  scale: Vec3;
  /** The local transform where the three above cannot express it, as with shear. */
  matrix?: Matrix;
  /** Nodes that share a mesh share the object. */
  mesh?: Mesh;
  /** For each of the mesh's geometries, an index into `Model.materials`. */
  materials?: readonly number[];
  /** `materials` under each of `Model.materialVariants`. */
  variantMaterials?: readonly (readonly number[])[];
  /** `joints` are indices into `Model.nodes`. As in glTF, they alone place the mesh, and this node's transform does not. */
  skin?: { joints: readonly number[]; inverseBindMatrices: readonly Matrix[] };
  /** One for each morph target of the mesh. */
  weights?: readonly number[];
  /** It looks along the node's -Z with +Y up. `fov` is vertical, in degrees. */
  camera?: { fov: number; orthographicHeight?: number };
  /** It sits at the node's origin and shines along -Z. */
  light?: Omit<Light, 'position' | 'direction'>;
}

export interface ModelAnimation {
  name: string;
  channels: readonly AnimationChannel[];
}

/**
 * glTF's keyframes: a cubic channel holds in-tangent, value and out-tangent for each time. A value of `weights` has a
 * number for each of the node's `weights`.
 */
export interface AnimationChannel {
  node: number;
  path: 'translation' | 'rotation' | 'scale' | 'weights';
  interpolation: 'step' | 'linear' | 'cubic';
  times: Float32Array;
  values: Float32Array;
}
