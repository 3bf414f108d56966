import { bench, describe } from 'vitest';
import { readOutline } from '../engine/compiler/outline/read-outline.ts';
import { inputsOf, pipelineWith, USE } from '../engine/compiler/outline/testing/outlines.ts';
import { spelledOut } from '../engine/scene/document/edit-variant.ts';
import { buildModel } from '../renderer/graph/build-model.ts';
import { bundleAlike } from '../renderer/graph/bundles.ts';
import { layOut } from '../renderer/graph/layout.ts';

describe.each([2, 50, 500])('%i hit groups', (count) => {
  const names = Array.from({ length: count }, (_, i) => `surface${i}`);
  const source = pipelineWith(
    'traceRay(0, 0xff, 0, 1, 0, ray, &paint);',
    names.map((name, i) => `@closest_hit fn ${name}(p: ptr<function, Paint>) { p.color = vec3f(${i}); }`).join('\n'),
  );
  const hitGroups = Object.fromEntries(names.map((name) => [name, { closestHit: name }]));
  const uses = names.map((_, tableOffset) => ({ ...USE, tableOffset }));
  let edits = 0;
  const edited = () => inputsOf(`${source}// ${edits++}`, { hit: names, hitGroups, uses });
  const snapshot = {
    outline: readOutline(edited()),
    table: edited().table,
    document: { pipeline: spelledOut({ files: ['a.wgsl'], hitGroups, rayTypes: { camera: names[0] } }) },
    usage: { materials: names.map((name) => ({ name })), users: uses.map((use, material) => ({ ...use, material })) },
  };

  bench('the outline, after an edit of the source', () => void readOutline(edited()));
  bench('nodes, edges and layout', () => void layOut(bundleAlike(buildModel(snapshot, []))));
});
