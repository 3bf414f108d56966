import { formatDiagnostic, ShaderError } from '../../engine/compiler/diagnostic.ts';
import { spellFlags } from '../../engine/compiler/outline/ray-flags.ts';
import { readOutline } from '../../engine/compiler/outline/read-outline.ts';
import { sourceText } from '../../engine/compiler/sources.ts';
import { spelledOut } from '../../engine/scene/document/edit-variant.ts';
import { resolveVariant } from '../../engine/scene/document/variants.ts';
import { type Evaluation, SceneEvaluator } from '../../engine/scene/evaluate.ts';
import type { OpenScene } from '../../engine/scene/open.ts';
import { isRecord, mapValues } from '../../engine/scene/records.ts';
import { GeometryFlag, InstanceFlag, type Scene } from '../../engine/scene/scene.ts';
import { filesReachedFrom } from '../../engine/scene/shader-files.ts';
import type { VariantSummary } from './report.ts';
import { usageOf } from './usage.ts';

/** One line for each value, as "objects › ball › position: 0, 1, 0". */
function fieldLines(value: unknown, path: string[] = []): string[] {
  if (value === undefined) return [];
  const isNested = isRecord(value) || (Array.isArray(value) && value.some((item) => typeof item === 'object'));
  if (isNested) return Object.entries(value).flatMap(([name, part]) => fieldLines(part, [...path, name]));
  return [`${path.join(' › ')}: ${[value].flat().join(', ')}`];
}

function tableLines({ table, pipeline }: Scene): string[] {
  const titles = { miss: 'Miss', callable: 'Callable', hit: 'Hit' } as const;
  return (['miss', 'callable', 'hit'] as const).flatMap((kind) =>
    table[kind].map(({ shader, data }, index) => {
      const stages = kind === 'hit' && shader !== undefined ? pipeline.hitGroups[shader] : undefined;
      const details = fieldLines({ ...stages, data }).sort();
      return `${titles[kind]} ${index}: ${shader ?? 'null'}${details.length > 0 ? ` (${details.join('; ')})` : ''}`;
    }),
  );
}

const flagNames = (bits: number, flags: Record<string, number>): string =>
  Object.keys(flags)
    .filter((name) => bits & flags[name])
    .join(', ') || 'no flags';

const hex = (value: number): string => `0x${value.toString(16)}`;

function instanceLines({ instances, materials }: Scene): string[] {
  return instances.flatMap(({ name, flags, mask, tableOffset, subMeshes }) => [
    `${name}: ${flagNames(flags, InstanceFlag)}; mask ${hex(mask)}; table offset ${tableOffset}`,
    ...subMeshes.map(({ material, flags, dropped }, index) => {
      const state = dropped ? `culled: ${dropped}` : flagNames(flags, GeometryFlag);
      return `${name} › ${index} (${materials[material].name}): ${state}`;
    }),
  ]);
}

/** One line for each argument, so that a diff shows the one that differs. */
function callLines(evaluation: Evaluation, variant: string): string[] {
  const { pipeline, table } = evaluation.scene;
  try {
    return readOutline({ pipeline, table, ...usageOf(evaluation) }).calls.flatMap((call) => {
      const values = mapValues({ ...call.arguments }, ({ value, text }, name) => {
        if (value === undefined) return text;
        return name === 'flags' ? spellFlags(value) : name === 'mask' ? hex(value) : value;
      });
      const payload = call.payload && `${call.payload.name}, ${call.payload.packedBytes} bytes packed`;
      return fieldLines({ ...values, payload }, [`${call.kind} in ${call.routine}`]);
    });
  } catch (error) {
    if (!(error instanceof ShaderError)) throw error;
    return [`Unknown, as ${variant} does not compile: ${formatDiagnostic(error.diagnostics[0])}`];
  }
}

export function summariseVariant(open: OpenScene, variant: string): VariantSummary {
  const evaluation = new SceneEvaluator().evaluate(open, { variant });
  const { scene } = evaluation;
  const { files, sources } = scene.pipeline;
  const resolved = resolveVariant(open.document, variant);
  // The rest of the pipeline shows as source and as the table.
  const { files: _, miss, callable, hitGroups, hitRecords, ...pipeline } = spelledOut(resolved.pipeline);
  return {
    sources: filesReachedFrom(files, sources).map((file) => ({ file, text: sourceText(file, sources) ?? '' })),
    table: tableLines(scene),
    calls: callLines(evaluation, variant),
    instances: instanceLines(scene),
    settings: fieldLines({ ...resolved, pipeline, variants: undefined, description: undefined }),
  };
}
