import { InputError } from '../../errors.ts';
import type { Asset } from './asset.ts';

const UNDERSTOOD = new Set([
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_webp',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_anisotropy',
  'KHR_materials_clearcoat',
  'KHR_materials_dispersion',
  'KHR_materials_emissive_strength',
  'KHR_materials_ior',
  'KHR_materials_iridescence',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_sheen',
  'KHR_materials_specular',
  'KHR_materials_transmission',
  'KHR_materials_unlit',
  'KHR_materials_variants',
  'KHR_materials_volume',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_node_visibility',
  'KHR_texture_basisu',
  'KHR_texture_transform',
  // Metadata, which changes no picture.
  'KHR_xmp',
  'KHR_xmp_json_ld',
]);

/** Without these the shapes are still right. Without any other required extension they might be garbage. */
const APPEARANCE_ONLY = /^[A-Z\d]+_(materials|texture|lights|animation)_/;

export function checkExtensions({ gltf, warnings }: Asset): void {
  for (const name of [...gltf.extensionsRequired, ...gltf.extensionsUsed]) {
    if (UNDERSTOOD.has(name)) continue;
    if (gltf.extensionsRequired.includes(name) && !APPEARANCE_ONLY.test(name)) {
      throw new InputError(`it requires the extension ${name}, which is not supported`);
    }
    warnings.add(`${name} is not supported, and is ignored.`);
  }
}
