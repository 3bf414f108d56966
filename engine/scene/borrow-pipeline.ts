import { MathUtils, Sphere, Vector3 } from 'three';
import type { Assets } from './assets.ts';
import { LIGHT_DEFAULTS } from './document/defaults.ts';
import type { LightEntry, SceneDocument, Sections, Variant } from './document/schema/document.ts';
import type { MaterialEntry, SceneObject } from './document/schema/objects.ts';
import { resolveVariant } from './document/variants.ts';
import { chooseCamera } from './evaluation/camera.ts';
import { buildGraph } from './evaluation/graph.ts';
import { Pose, toBox } from './evaluation/pose.ts';
import type { OpenScene } from './open.ts';
import { lookUp, mapValues } from './records.ts';

type Fit = (light: LightEntry) => LightEntry;

const poseOf = (scene: Sections, assets: Assets): Pose => new Pose(buildGraph(scene.objects ?? {}, assets));

const sphereOf = (pose: Pose): Sphere => toBox(pose.firstBounds).getBoundingSphere(new Sphere());

/** What a scene's lights were set up for: what its camera looks at, as a wide ground makes its bounds meaningless. */
function subjectOf(scene: Sections, pose: Pose): Sphere {
  const whole = sphereOf(pose);
  if (!Object.keys(scene.cameras ?? {}).length) return whole;
  const { eye, target, fov, orthographicHeight } = chooseCamera(scene, pose, 1);
  const center = new Vector3(...target);
  const height =
    orthographicHeight ?? 2 * center.distanceTo(new Vector3(...eye)) * Math.tan(MathUtils.degToRad(fov / 2));
  return height / 2 < whole.radius ? new Sphere(center, height / 2) : whole;
}

/** Moves and scales lights from one subject to another. Intensity goes with the square, so the light is as bright. */
function fitLights(from: Sphere, to: Sphere): Fit {
  const scale = from.radius > 0 && to.radius > 0 ? to.radius / from.radius : 1;
  return (light) => {
    if (light.type === 'directional') return light;
    const position = new Vector3(...light.position).sub(from.center).multiplyScalar(scale).add(to.center).toArray();
    const { intensity, radius, size } = { ...LIGHT_DEFAULTS, ...light };
    const moved = { ...light, position, intensity: intensity * scale ** 2 };
    if (moved.type === 'sphere') moved.radius = radius * scale;
    if (moved.type === 'rectangle') moved.size = [size[0] * scale, size[1] * scale];
    return moved;
  };
}

/** Record data and table offsets were written for another pipeline's stages and table. */
function withoutRecords({ materials, objects, ...scene }: Sections): Sections {
  const plain = ({ record: _, ...material }: MaterialEntry) => material;
  const plainObject = ({ tableOffset: _, materials, ...object }: SceneObject): SceneObject =>
    materials
      ? { ...object, materials: mapValues(materials, (entry) => (typeof entry === 'string' ? entry : plain(entry))) }
      : object;
  return {
    ...scene,
    materials: materials && mapValues(materials, plain),
    objects: objects && mapValues(objects, plainObject),
  };
}

const withoutGaps = <T extends object>(fields: T): T =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;

/** What a scene lends to any input. */
export const pipelineParts = <T extends Variant>({ pipeline, params, paramAnimation, culling }: T) =>
  withoutGaps({ pipeline, params, paramAnimation, culling }) as Pick<
    T,
    'pipeline' | 'params' | 'paramAnimation' | 'culling'
  >;

/**
 * The input's default variant with the lender's pipeline, parameters, culling rules and variants, and with its lights
 * if the input has none. The lender's paths must already be relative to the input.
 */
export async function borrowPipeline(
  input: OpenScene,
  lender: SceneDocument,
  loadLender: () => Promise<Assets>,
): Promise<SceneDocument> {
  const own = resolveVariant(input.document);
  const ownPose = poseOf(own, input.assets);
  const needsLights = !Object.keys(own.lights ?? {}).length && !ownPose.graph.lights.length;
  const lenderScenes = [lender, ...Object.keys(lender.variants ?? {}).map((name) => resolveVariant(lender, name))];
  const hasPlacedLights = lenderScenes.some(({ lights }) =>
    Object.values(lights ?? {}).some(({ type }) => type !== 'directional'),
  );
  let refit: Fit = (light) => light;
  if (needsLights && hasPlacedLights) {
    const scene = resolveVariant(lender);
    refit = fitLights(subjectOf(scene, poseOf(scene, await loadLender())), sphereOf(ownPose));
  }
  const variants =
    lender.variants &&
    mapValues(lender.variants, (variant, name): Variant => {
      if (!needsLights || variant.lights === undefined) return pipelineParts(variant);
      const { lights } = resolveVariant(lender, name);
      const fitted =
        variant.lights &&
        mapValues(
          variant.lights,
          (patch, light) => patch && { ...patch, ...refit(lookUp(lights, light) as LightEntry) },
        );
      return { ...pipelineParts(variant), lights: fitted };
    });
  const lights = needsLights ? lender.lights && mapValues(lender.lights, refit) : own.lights;
  const { pipeline, params, paramAnimation, culling } = lender;
  return withoutGaps<SceneDocument>({
    ...withoutRecords(own),
    version: 1,
    lights,
    pipeline,
    params,
    paramAnimation,
    culling,
    variants,
  });
}
