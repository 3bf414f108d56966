import { expect, test } from 'vitest';
import { EVERY_FEATURE } from '../testing/compile.ts';
import { instance, lineOf, quad, stageScene } from '../testing/scenes.ts';
import { surveyInstances } from '../tracer/scene-geometry.ts';
import { auditPayloads } from './audit.ts';

const SOURCE = `
  struct Payload { color: vec3f, weight: f32, depth: i32, spare: u32 }
  const RAY = Ray(vec3f(0, 0, 5), 0, vec3f(0, 0, -1), 99);
  fn brighten(color: ptr<function, vec3f>, by: f32) { *color += by; }
  @closest_hit fn hit(payload: ptr<function, Payload>) { payload.color = vec3f(1); }
  @miss fn sky(payload: ptr<function, Payload>) { brighten(&payload.color, payload.weight); payload.depth = 1000; }
  fn isLit() -> bool {
    var shadow = Payload();
    traceRay(RAY_FLAG_SKIP_CLOSEST_HIT_SHADER, 0xff, 0, 0, 0, RAY, &shadow);
    return shadow.depth == 1000;
  }
  @ray_generation fn main() -> vec4f {
    var payload = Payload(vec3f(), 1, 0, 0);
    traceRay(RAY_FLAG_NONE, 0xff, 0, 0, 0, RAY, &payload);
    return vec4f(payload.color, f32(isLit()) + f32(isLit()));
  }`;

test('each call in the source is audited once, for the stages that it can run', () => {
  const { pipeline, table, instances } = stageScene(SOURCE, {
    instances: [instance(quad())],
    hitGroups: { group: { closestHit: 'hit' } },
    hit: ['group'],
    miss: ['sky'],
  });
  const audit = auditPayloads(pipeline, table, surveyInstances(instances).uses, {
    features: EVERY_FEATURE,
    stackSize: 8,
  });
  expect(audit).toMatchObject([
    {
      place: { line: lineOf(SOURCE, '&payload);') },
      packedBytes: 24,
      neverRead: ['depth', 'spare'],
      neverWritten: ['weight', 'spare'],
      discarded: ['depth'],
    },
    {
      place: { line: lineOf(SOURCE, '&shadow') },
      neverRead: ['spare'],
      neverWritten: ['weight', 'spare'],
      discarded: ['color'],
    },
  ]);
  expect(audit.map(({ fields: [color] }) => color)).toMatchObject([
    { type: 'vec3f', bytes: 12, readBy: ['sky'], writtenBy: ['hit', 'sky'], isReadBack: true },
    { readBy: ['sky'], writtenBy: ['sky'], isReadBack: false },
  ]);
});
