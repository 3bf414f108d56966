// Builds the showcase's models, as the nodes of scenes/showcase/courtyard.glb. The scene file places them and gives
// them their materials.
import { fileURLToPath } from 'node:url';
import { Document, NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { Ray } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { paving, shutter, sideWall, wall } from './building.js';
import { seededRandom } from './noise.js';
import { bougainvillea, cypress, fallenBracts, lemonTree, oliveSprigs, shrub } from './plants.js';
import { cloth, flask, flaskShadow, jug, lantern, lemonBowl, looseLemons, pot, pottedHerb, table } from './props.js';
import { point } from './shapes.js';

/** As the scene file has them. */
const TO_SUN = point(0, 0, 0).setFromSphericalCoords(1, ((90 - 23) * Math.PI) / 180, (60 * Math.PI) / 180);
const TREE = point(2.5, 0, 1.05);
/** What the tree must leave in the sun, and by what radius. */
const SUNLIT = [
  [-0.24, 0.98, 0.02, 0.25],
  [0.08, 0.82, 0.2, 0.24],
  [0.34, 0.9, -0.06, 0.2],
  [-0.48, 0.95, 0.1, 0.15],
  [0.72, 1.35, -0.6, 0.14],
];
/** Where it must shade the wall, so that the lantern and the sprigs stand out. */
const SHADED = [
  [-0.2, 1.05, -0.62],
  [-0.55, 1.1, -0.62],
];
const beamTo = ([x, y, z]) => new Ray(point(x, y, z).sub(TREE), TO_SUN);

/** Each gives its geometries by the names of their materials. */
const MODELS = {
  Wall: wall,
  'Side wall': sideWall,
  Shutter: shutter,
  Paving: paving,
  Table: table,
  Cloth: cloth,
  Lantern: lantern,
  Jug: jug,
  Bowl: lemonBowl,
  Lemons: looseLemons,
  Flask: flask,
  'Flask shadow': flaskShadow,
  Sprigs: oliveSprigs,
  Basil: pottedHerb,
  Pot: () => pot(0.5),
  Bougainvillea: bougainvillea,
  Petals: fallenBracts,
  'Lemon tree': () =>
    lemonTree(
      SUNLIT.map((spot) => [beamTo(spot), spot[3]]),
      SHADED.map(beamTo),
    ),
  Shrub: () => shrub(0.35),
  Cypress: cypress,
};

const ATTRIBUTES = { position: 'POSITION', normal: 'NORMAL', uv: 'TEXCOORD_0', color: 'COLOR_0' };

const document = new Document();
const [buffer, scene] = [document.createBuffer(), document.createScene()];
const materials = new Map();
const accessorOf = ({ array, itemSize }) =>
  document
    .createAccessor()
    .setBuffer(buffer)
    .setArray(array)
    .setType(itemSize > 1 ? `VEC${itemSize}` : 'SCALAR');

for (const [index, [name, build]] of Object.entries(MODELS).entries()) {
  // Each has a seed of its own, so that changing one leaves the others as they are.
  seededRandom(index + 1);
  const mesh = document.createMesh(name);
  for (const [material, parts] of Object.entries(build())) {
    if (!materials.has(material)) materials.set(material, document.createMaterial(material));
    const geometry = mergeGeometries(parts.flat(9));
    const primitive = document
      .createPrimitive()
      .setMaterial(materials.get(material))
      .setIndices(accessorOf(geometry.index));
    for (const [attribute, semantic] of Object.entries(ATTRIBUTES))
      primitive.setAttribute(semantic, accessorOf(geometry.attributes[attribute]));
    mesh.addPrimitive(primitive);
  }
  scene.addChild(document.createNode(name).setMesh(mesh));
}

document
  .createExtension(KHRDracoMeshCompression)
  .setRequired(true)
  .setEncoderOptions({
    quantizationBits: { POSITION: 15, NORMAL: 10, TEX_COORD: 13, COLOR: 7 },
  });
await new NodeIO()
  .registerExtensions([KHRDracoMeshCompression])
  .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() })
  .write(fileURLToPath(new URL('../../scenes/showcase/courtyard.glb', import.meta.url)), document);
