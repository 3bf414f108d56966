import { basename, dirname, extname } from 'pathe';
import type { ReadFile } from '../../files.ts';
import { DEFAULT_MATERIAL } from '../../scene/material.ts';
import type { Material } from '../../scene/scene.ts';
import { localDecoders, type MeshFormat } from '../decoders.ts';
import { MemoryBudget } from '../limits.ts';
import type { LoadOptions } from '../load-model.ts';
import type { Model, ModelNode } from '../model.ts';
import { withoutNonFinite } from '../repair.ts';
import { withTangents } from '../tangents.ts';
import { NamedImages } from './named-images.ts';

/** These formats promise nothing about winding. */
const PLAIN: Material = { ...DEFAULT_MATERIAL, name: 'Default', doubleSided: true };
/** Under a texture or vertex colours. */
const WHITE = [1, 1, 1, 1] as const;

export async function loadMeshFile(
  format: MeshFormat,
  bytes: Uint8Array,
  path: string,
  read: ReadFile,
  { decoders = localDecoders, textures = true, onProgress }: LoadOptions,
): Promise<Model> {
  onProgress?.('Decoding the model');
  const file = await decoders.meshFile({ bytes, format });
  const loading = { decoders, budget: new MemoryBudget(), warnings: new Set(file.warnings) };
  loading.budget.noteInput(bytes.length, path);
  const images = textures ? new NamedImages(read, loading) : undefined;
  const names = file.materials.map(({ name }) => name);
  const defined =
    file.libraries && names.some(Boolean)
      ? await (await import('./mtl-library.ts')).loadLibraries(
          file.libraries,
          names,
          path,
          read,
          loading.warnings,
          images,
        )
      : [];
  const isColored = file.objects.some(({ geometries }) => geometries.some(({ colors }) => colors));
  const materials = await Promise.all(
    file.materials.map(async ({ name, texture }, i): Promise<Material> => {
      const baseColorTexture = texture ? await images?.texture({ file: texture }, dirname(path), 'srgb') : undefined;
      const baseColor = baseColorTexture || isColored ? WHITE : PLAIN.baseColor;
      return defined[i] ?? { ...PLAIN, name: name || PLAIN.name, baseColor, baseColorTexture };
    }),
  );

  const nodes = file.objects.map(async (object): Promise<ModelNode> => {
    const name = object.name || basename(path, extname(path));
    const geometries = object.geometries.map((raw, i) => {
      const geometry = withoutNonFinite(raw, (problem) => loading.warnings.add(`"${name}" ${problem}`));
      const { normalTexture, anisotropy } = materials[object.materials[i]];
      return normalTexture || anisotropy ? withTangents(geometry, 0, loading, name) : geometry;
    });
    return {
      name,
      translation: file.origin ?? [0, 0, 0],
      rotation: [0, 0, 0, 1],
      scale: [1, 1, 1],
      mesh: { geometries: await Promise.all(geometries) },
      materials: object.materials,
    };
  });
  return { nodes: await Promise.all(nodes), materials, animations: [], warnings: [...loading.warnings].sort() };
}
