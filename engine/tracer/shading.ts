import type { Bitmap, Scene, Texture, Vec3 } from '../scene/scene.ts';
import { packLights } from './light-table.ts';
import { type Lighting, makeLightingPreparer } from './lighting.ts';
import { packMaterials, texturesOf } from './material-table.ts';
import { memoize, steadyList } from './memoize.ts';
import { type AtlasPlan, packTextures, planAtlas } from './texture-atlas.ts';

/** A scene's materials, textures and lights, ready for the GPU. */
export interface Shading {
  /** In the order of their handles. */
  textures: readonly Texture[];
  atlas: AtlasPlan;
  lighting: Lighting;
  tables: Record<
    'materials' | 'textures' | 'lights' | 'environment' | 'suns' | 'lightTree',
    Uint32Array | Float32Array
  >;
}

const NO_SUMS = new Float32Array();

/** Makes a function whose results keep the identity of all that a change leaves alone. Positions count from `origin`. */
export function makeShadingPreparer(limits: GPUSupportedLimits): (scene: Scene, origin: Vec3) => Shading {
  const [steadyTextures, steadyImages, steadyColors] = [
    steadyList<Texture>(),
    steadyList<Bitmap>(),
    steadyList<Bitmap>(),
  ];
  const textureListOf = memoize((materials: Scene['materials'], data: Scene['data']) =>
    steadyTextures(texturesOf(materials, data)),
  );
  const imagesOf = (textures: readonly Texture[]): Bitmap[] => [...new Set(textures.map(({ image }) => image))];
  const plan = memoize((images: readonly Bitmap[], colors: readonly Bitmap[]) => planAtlas(images, limits, colors));
  const atlasOf = memoize((textures: readonly Texture[]) =>
    plan(
      steadyImages(imagesOf(textures)),
      steadyColors(imagesOf(textures.filter((each) => each.colorSpace === 'srgb'))),
    ),
  );
  const [textureRows, materialRows, lightRows] = [memoize(packTextures), memoize(packMaterials), memoize(packLights)];
  const lightingOf = makeLightingPreparer(limits);

  return (scene, origin) => {
    const textures = textureListOf(scene.materials, scene.data);
    const [atlas, lighting] = [atlasOf(textures), lightingOf(scene, origin)];
    const tables = {
      materials: materialRows(scene.materials, textures),
      textures: textureRows(textures, atlas),
      lights: lightRows(scene.lights, origin),
      environment: lighting.environment?.sums ?? NO_SUMS,
      suns: lighting.suns,
      lightTree: lighting.tree.rows,
    };
    return { textures, atlas, lighting, tables };
  };
}
