import { describe, expect, test } from 'vitest';
import { mapValues } from '../records.ts';
import { evaluate } from '../testing/scenes.ts';

/** One box for each material, of the same name. */
function cull(
  culling,
  materials,
  materialShaders = {},
  objects = mapValues(materials, (_, material) => ({ shape: 'box', material })),
) {
  const { scene, excluded } = evaluate({ culling, materials, objects, pipeline: { materialShaders } });
  const kept = scene.instances.filter(({ subMeshes }) => subMeshes.some(({ dropped }) => !dropped));
  const byName = (read) => Object.fromEntries(kept.map((instance) => [instance.name, read(instance)]));
  return {
    scene,
    kept: kept.map(({ name }) => name),
    reasons: Object.fromEntries(excluded.map(({ name, reason }) => [name, reason])),
    masks: byName(({ mask }) => mask),
    instanceFlags: byName(({ flags }) => flags),
    geometryFlags: byName(({ subMeshes }) => subMeshes[0].flags),
  };
}

const usingEach = (shaders) => mapValues(shaders, (_, shader) => ({ shader }));
const BY_MODE = { solid: {}, glass: { alphaMode: 'blend' }, leaf: { alphaMode: 'mask' } };
const [OPAQUE, NO_DUPLICATE] = [0x1, 0x2];

describe('the material test', () => {
  const withPasses = (passes, tags = {}) => ({
    tags,
    passes: Object.fromEntries(passes.map((pass) => [pass, 'surface'])),
  });
  const shaders = {
    traced: withPasses(['PathTracing'], { RenderMode: 'RayTracing' }),
    ao: withPasses(['RayTracedAO'], { RenderMode: 'Hybrid' }),
    caster: withPasses(['PathTracing', 'ShadowCaster'], { RenderMode: 'RayTracing' }),
    raster: withPasses(['Forward'], { Queue: 'RayTracing' }),
  };
  const run = (materialTest, objects) => cull({ materialTest }, usingEach(shaders), shaders, objects);

  test('empty lists pass', () => {
    expect(run({ requiredPasses: [], deniedPasses: [], requiredTags: {} }).kept).toEqual(Object.keys(shaders));
  });

  test('one of the required passes is enough', () => {
    expect(run({ requiredPasses: ['PathTracing', 'RayTracedAO'] }).reasons).toEqual({
      raster: 'Material test: shader "raster" lacks the required pass PathTracing or RayTracedAO',
    });
  });

  test('any denied pass drops', () => {
    const { kept, reasons } = run({ deniedPasses: ['ShadowCaster', 'Forward'] });
    expect(kept).toEqual(['traced', 'ao']);
    expect(reasons.caster).toBe('Material test: shader "caster" has the denied pass ShadowCaster');
  });

  test('one of the required tags is enough, with its value', () => {
    const { kept, reasons } = run({ requiredTags: { RenderMode: 'RayTracing' } });
    expect(kept).toEqual(['traced', 'caster']);
    expect(reasons.ao).toBe('Material test: shader "ao" lacks the required tag RenderMode=RayTracing');
    expect(run({ requiredTags: { RenderMode: ['Hybrid', 'Other'], Queue: 'RayTracing' } }).kept).toEqual([
      'ao',
      'raster',
    ]);
  });

  test('a pass in both lists is denied', () => {
    expect(run({ requiredPasses: ['PathTracing', 'RayTracedAO'], deniedPasses: ['PathTracing'] }).kept).toEqual(['ao']);
  });

  test('all three must hold', () => {
    const requiredPasses = ['PathTracing', 'RayTracedAO'];
    const rules = { requiredPasses, deniedPasses: ['ShadowCaster'], requiredTags: { RenderMode: 'RayTracing' } };
    expect(run(rules).kept).toEqual(['traced']);
  });

  test('a single sub-mesh is dropped, and the others keep their geometry index', () => {
    const subMeshes = { shade: { shape: 'cone', material: 'raster' }, stem: { shape: 'box', material: 'traced' } };
    const { scene, reasons } = run({ deniedPasses: ['Forward'] }, { lamp: { subMeshes } });
    expect(scene.instances[0].subMeshes.map(({ dropped }) => !dropped)).toEqual([false, true]);
    expect(Object.keys(reasons)).toEqual(['lamp/shade']);
  });
});

describe('material classes and sub-mesh flags', () => {
  test("with no rules, the alpha mode gives the class and the flags are HDRP's", () => {
    expect(cull(undefined, BY_MODE).geometryFlags).toEqual({ solid: OPAQUE, glass: NO_DUPLICATE, leaf: 0 });
  });

  test('a queue within inclusive bounds, a tag or a keyword each make a member', () => {
    const shaders = {
      below: { queue: 2999 },
      low: { queue: 3000 },
      high: { queue: 3100 },
      above: { queue: 3101 },
      tagged: { tags: { RenderType: 'Transparent' } },
      otherTag: { tags: { RenderType: 'Opaque' } },
      keyword: { keywords: ['X', 'BLEND'] },
    };
    const rule = { queue: [3000, 3100], tags: { RenderType: 'Transparent' }, keywords: ['BLEND', 'Y'] };
    for (const [name, member] of [
      ['transparent', NO_DUPLICATE],
      ['alphaTested', 0],
    ]) {
      expect(cull({ materialClasses: { [name]: rule } }, usingEach(shaders), shaders).geometryFlags).toEqual({
        ...{ below: OPAQUE, above: OPAQUE, otherTag: OPAQUE },
        ...{ low: member, high: member, tagged: member, keyword: member },
      });
    }
  });

  test("a rule replaces the alpha mode for its class, and a shader without a queue takes the mode's", () => {
    const run = (transparent) => cull({ materialClasses: { transparent } }, BY_MODE).geometryFlags;
    expect(run({})).toEqual({ solid: OPAQUE, glass: OPAQUE, leaf: 0 });
    expect(run({ queue: [2501, 5000] })).toEqual({ solid: OPAQUE, glass: NO_DUPLICATE, leaf: 0 });
  });

  test('a member of both classes is transparent', () => {
    const materialClasses = { transparent: { queue: [0, 5000] }, alphaTested: { queue: [0, 5000] } };
    expect(cull({ materialClasses }, { a: {} }).geometryFlags).toEqual({ a: NO_DUPLICATE });
  });

  test('each class takes its flags, and is dropped unless enabled', () => {
    const subMeshFlags = {
      opaque: ['enabled'],
      transparent: ['closestHitOnly'],
      alphaTested: ['enabled', 'closestHitOnly', 'uniqueAnyHitCalls'],
    };
    const { geometryFlags, reasons } = cull({ subMeshFlags }, BY_MODE);
    expect(geometryFlags).toEqual({ solid: 0, leaf: OPAQUE | NO_DUPLICATE });
    expect(reasons).toEqual({ glass: 'Sub-mesh flags: transparent materials are not enabled' });
  });

  test('a zeroed config disables everything', () => {
    expect(cull({ subMeshFlags: { opaque: [], transparent: [], alphaTested: [] } }, BY_MODE).kept).toEqual([]);
  });

  test("an object's own geometry flags replace its class's", () => {
    const objects = {
      a: { shape: 'box', geometryFlags: ['noDuplicateAnyHit'] },
      b: { shape: 'box', geometryFlags: [] },
    };
    expect(cull({}, {}, {}, objects).geometryFlags).toEqual({ a: NO_DUPLICATE, b: 0 });
  });
});

describe('instance tests', () => {
  const run = (instanceTests, objects) =>
    cull(
      { instanceTests },
      BY_MODE,
      {},
      objects && mapValues(objects, (object) => (object.subMeshes ? object : { shape: 'box', ...object })),
    );

  test('left out they keep everything, and empty they add nothing', () => {
    expect(run(undefined).masks).toEqual({ solid: 255, glass: 255, leaf: 255 });
    expect(run({}).kept).toEqual([]);
  });

  test('the masks of passing tests are ORed, and passing none drops', () => {
    const tests = { camera: { layers: [0, 31], mask: 1 }, mirror: { layers: [31, 4], mask: 6 } };
    const { masks, reasons } = run(tests, { a: {}, b: { layer: 31 }, c: { layer: 4 }, d: { layer: 5 } });
    expect(masks).toEqual({ a: 1, b: 7, c: 6 });
    expect(reasons).toEqual({ d: 'Instance tests: "camera" leaves out layer 5 and "mirror" leaves out layer 5' });
  });

  test('by shadow casting mode', () => {
    const tests = {
      camera: { shadowCasting: ['off', 'on', 'twoSided'], mask: 1 },
      shadow: { shadowCasting: ['on', 'twoSided', 'shadowsOnly'], mask: 2 },
    };
    const objects = {
      a: { shadowCasting: 'off' },
      b: {},
      c: { shadowCasting: 'twoSided' },
      d: { shadowCasting: 'shadowsOnly' },
    };
    expect(run(tests, objects).masks).toEqual({ a: 1, b: 3, c: 3, d: 2 });
  });

  test('by material class', () => {
    const tests = mapValues({ opaque: 1, transparent: 2, alphaTested: 4 }, (mask, name) => ({
      materialClasses: [name],
      mask,
    }));
    expect(run(tests).masks).toEqual({ solid: 1, glass: 2, leaf: 4 });
  });

  test('all of a test must hold', () => {
    const tests = { only: { layers: [1], shadowCasting: ['on'], materialClasses: ['opaque'] } };
    const objects = {
      a: { layer: 1 },
      b: {},
      c: { layer: 1, shadowCasting: 'off' },
      d: { layer: 1, material: 'leaf' },
    };
    expect(run(tests, objects).kept).toEqual(['a']);
  });

  test('mixed materials OR their masks, and a sub-mesh that passes none is dropped alone', () => {
    const tests = { a: { materialClasses: ['opaque'], mask: 1 }, b: { materialClasses: ['alphaTested'], mask: 4 } };
    const subMeshes = mapValues(BY_MODE, (_, material) => ({ shape: 'box', material }));
    const { masks, reasons } = run(tests, { tree: { subMeshes } });
    expect([masks, Object.keys(reasons)]).toEqual([{ tree: 5 }, ['tree/glass']]);
  });

  test("an object's own mask narrows the result", () => {
    expect(run({ all: { mask: 0b0110 } }, { a: { mask: 0b0011 } }).masks).toEqual({ a: 0b0010 });
  });
});

describe('triangle culling', () => {
  const materials = { single: {}, double: { doubleSided: true }, keyword: { shader: 'cloth' } };
  const run = (triangleCulling, objects) =>
    cull({ triangleCulling }, materials, { cloth: { keywords: ['TWO'] } }, objects).instanceFlags;

  test.each([
    [undefined, [0, 1, 0]],
    [{ checkDoubleSidedMaterial: false }, [0, 0, 0]],
    [{ doubleSidedKeywords: ['TWO'] }, [0, 1, 1]],
    [{ frontCounterclockwise: true }, [2, 3, 2]],
    [{ forceDoubleSided: true, checkDoubleSidedMaterial: false, frontCounterclockwise: true }, [1, 1, 1]],
  ])('%j', (config, flags) => expect(Object.values(run(config))).toEqual(flags));

  test("one double-sided sub-mesh is enough, and an object's own flags are added", () => {
    const subMeshes = { a: { shape: 'box' }, b: { shape: 'box', material: 'double' } };
    expect(run({}, { a: { subMeshes, instanceFlags: ['forceNonOpaque'] } })).toEqual({ a: 0x9 });
  });
});
