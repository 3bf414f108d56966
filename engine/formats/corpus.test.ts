import { existsSync, readFileSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptDecoder } from 'meshoptimizer';
import { describe, expect, test } from 'vitest';
import { readFile } from '../../main/services/read-file.ts';
import { computeTangents } from './codecs/mikktspace.ts';
import { decodeRadiance } from './decode-radiance.ts';
import { loadModel } from './load-model.ts';
import { worldMatrices } from './testing/matrices.ts';

const CORPUS = '../shared/corpus';
const credits = existsSync(CORPUS) ? readFileSync(`${CORPUS}/CREDITS.md`, 'utf8') : '';
const models = [...credits.matchAll(/^\| (\S+\.(?:glb|gltf|obj|ply|stl)) \|[^|]*\| ([\d,]+)/gm)].map(
  ([, file, count]) => ({
    file,
    triangles: Number(count.replaceAll(',', '')),
  }),
);

describe.skipIf(models.length === 0)('the corpus', () => {
  test.each(models)(
    '$file has $triangles triangles and nothing left out but what has no surface',
    async ({ file, triangles }) => {
      const model = await loadModel(`${CORPUS}/${file}`, readFile);
      const geometries = model.nodes.flatMap((node) => node.mesh?.geometries ?? []);
      expect(geometries.reduce((sum, { indices }) => sum + indices.length / 3, 0)).toBe(triangles);
      expect(model.warnings.filter((warning) => !/^Points and lines/.test(warning))).toEqual([]);
    },
  );

  test.each([
    ['kloppenheim_05_1k.hdr', 1024, 83_456],
    ['studio_small_05_1k.hdr', 1024, 100],
    ['StageEnvLatLong.exr', 1000],
    ['courtyard.exr', 1024],
  ])('%s is light, %i pixels wide', async (file, width, peak) => {
    const image = await decodeRadiance(await readFile(`${CORPUS}/env/${file}`), file);
    expect([image.width, image.height]).toEqual([width, width / 2]);
    const brightest = image.pixels.reduce((a, b) => Math.max(a, b));
    expect(brightest).toBeGreaterThan(10);
    expect(image.pixels.every((value) => value >= 0 && value < Infinity)).toBe(true);
    if (peak) expect(brightest / peak).toBeCloseTo(1, 2);
  });

  test("our tangents are those that Blender's MikkTSpace wrote, mirrored ones too", async () => {
    const { nodes } = await loadModel(`${CORPUS}/gltf/NormalTangentMirrorTest.glb`, readFile);
    const [theirs] = nodes.find(({ mesh }) => mesh).mesh.geometries;
    const ours = computeTangents(theirs);
    const differs = (vertex, corner) =>
      [0, 1, 2, 3].some(
        (c) => Math.abs(theirs.tangents[4 * vertex + c] - ours.tangents[4 * ours.indices[corner] + c]) > 0.01,
      );
    expect(theirs.indices.filter(differs)).toHaveLength(0);
  });

  const plain = models.filter(({ file }) => /\.gl/.test(file) && !/Instancing|PrimitiveModes/.test(file));
  test.each(plain)('$file has the matrices and vertices that glTF-Transform reads', async ({ file }) => {
    const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({
      'draco3d.decoder': await draco.createDecoderModule(),
      'meshopt.decoder': MeshoptDecoder,
    });
    const root = (await io.read(`${CORPUS}/${file}`)).getRoot();
    const expected = [];
    (root.getDefaultScene() ?? root.listScenes()[0]).traverse((node) => expected.push(node));
    const { nodes } = await loadModel(`${CORPUS}/${file}`, readFile, { textures: false });
    const matrices = worldMatrices(nodes);

    let worst = 0;
    const compare = (ours, theirs) => {
      for (const [i, value] of theirs.entries())
        worst = Math.max(worst, Math.abs(ours[i] - value) / (1 + Math.abs(value)));
    };
    for (const [i, node] of expected.entries()) {
      compare(matrices[i], node.getWorldMatrix());
      for (const [j, primitive] of (node.getMesh()?.listPrimitives() ?? []).entries()) {
        const { indices, positions, normals } = nodes[i].mesh.geometries[j];
        for (let corner = 0; corner < indices.length; corner += 101) {
          const vertex = primitive.getIndices()?.getScalar(corner) ?? corner;
          for (const [name, values] of Object.entries({ POSITION: positions, NORMAL: normals })) {
            compare(values?.subarray(3 * indices[corner]), primitive.getAttribute(name)?.getElement(vertex, []) ?? []);
          }
        }
      }
    }
    expect(nodes).toHaveLength(expected.length);
    expect(worst).toBeLessThan(1e-4);
  });
});
