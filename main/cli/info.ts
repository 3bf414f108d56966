import type { Command } from 'commander';
import { MAP_NAMES } from '../../engine/scene/material.ts';
import { loadInput } from './support/input.ts';
import { inputCommand, type SharedOptions } from './support/options.ts';
import { rethrowLocated } from './support/shader-reports.ts';
import { grouped, report } from './support/terminal.ts';

export function register(program: Command): void {
  inputCommand(program, 'info', 'say what a scene or a model holds').action((path: string, options: SharedOptions) =>
    info(path, options).catch(rethrowLocated(path)),
  );
}

async function info(path: string, options: SharedOptions): Promise<void> {
  // Images are decoded, so that a missing or damaged one is reported.
  const input = await loadInput(path, options, !options.clay);
  const { scene, triangles, bounds, excluded, duration, warnings } = input.evaluate();
  const textures = scene.materials.flatMap((material) => MAP_NAMES.map((name) => material[name]));
  const counts = {
    triangles,
    instances: scene.instances.length,
    meshes: new Set(scene.instances.map(({ mesh }) => mesh)).size,
    materials: scene.materials.length,
    images: new Set(textures.flatMap((texture) => texture?.image ?? [])).size,
    lights: scene.lights.length,
  };
  const { variants } = input;
  const point = (xyz: readonly number[]) => xyz.map((value) => Number(value.toPrecision(5))).join(',');
  const { camera } = scene;
  const rows = [
    ...Object.entries(counts).map(([label, count]) => [label, grouped(count)]),
    ['bounds', `${point(bounds.min)} to ${point(bounds.max)} m`],
    ['camera', `at ${point(camera.eye)}, looking at ${point(camera.target)}`],
    ...(duration > 0 ? [['animation', `${point([duration])} s`]] : []),
    ...(variants.length > 0 ? [['variants', variants.join(', ')]] : []),
    ...excluded.map(({ name, reason }) => ['excluded', `${name}: ${reason}`]),
    ...warnings.map((warning) => ['warning', warning]),
  ];
  report(
    options,
    { ...counts, bounds, camera, duration, variants, excluded, warnings },
    rows.map(([label, value]) => `${label.padEnd(11)}${value}`),
  );
}
