import type { Schedule } from '../compiler/lower/context.ts';
import type { Counts } from '../inspect/counts.ts';
import { groupBy } from '../scene/records.ts';
import type { VariantReport } from './report.ts';
import { EQUIVALENCE, type Ratio } from './statistics.ts';

const percent = (share: number): string => `${(100 * share).toFixed(Math.abs(share) < 1 ? 1 : 0)}%`;
const grouped = (count: number): string => count.toLocaleString('en');
const listed = (names: string[]): string => new Intl.ListFormat('en').format(names);

export function verdictSentence(
  a: string,
  b: string,
  { ratio, interval: [low, high], verdict }: Ratio,
  schedule: Schedule,
): string {
  const lead = `In the ${schedule} schedule,`;
  const range = `the ratio of their times is ${ratio.toFixed(3)}, with a 95% interval of ${low.toFixed(3)} to ${high.toFixed(3)}`;
  if (verdict === 'no-difference')
    return `${lead} ${a} and ${b} are within ${percent(EQUIVALENCE).replace('.0', '')} of each other: ${range}.`;
  if (verdict === 'inconclusive') return `${lead} the timings cannot tell ${a} from ${b}, so run for longer: ${range}.`;
  const [winner, loser, ...speedUps] =
    verdict === 'a-faster' ? [a, b, 1 / ratio, 1 / high, 1 / low] : [b, a, ratio, low, high];
  const [gain, least, most] = speedUps.map((each) => percent(each - 1));
  return `${lead} ${winner} is ${gain} faster than ${loser}, with a 95% interval of ${least} to ${most}.`;
}

/** Only what was counted, timed or proved. */
export function reasonsFor(a: VariantReport, b: VariantReport, schedule: Schedule): string[] {
  const counted =
    a.counts && b.counts ? [...traversalReason(a.counts, b.counts, a.name, b.name), ...callReasons(a, b)] : [];
  return [...counted, ...stageReasons(a, b), ...payloadReasons(a, b, schedule)];
}

function traversalReason({ total: a }: Counts, { total: b }: Counts, aName: string, bName: string): string[] {
  const work = ({ rays, boxes, triangles }: typeof a): string =>
    `${grouped(rays)} rays, ${grouped(boxes)} box tests and ${grouped(triangles)} triangle tests`;
  return [
    work(a) === work(b)
      ? `Traversal does the same work in both: ${work(a)} a sample.`
      : `A sample of ${aName} takes ${work(a)}; of ${bName}, ${work(b)}.`,
  ];
}

function callReasons(a: VariantReport, b: VariantReport): string[] {
  const callsOf = ({ counts }: VariantReport, shader: string): number =>
    counts?.byShader.find((each) => each.shader === shader)?.calls ?? 0;
  const shaders = new Set([a, b].flatMap(({ counts }) => counts?.byShader.map(({ shader }) => shader) ?? []));
  return [...shaders]
    .filter((shader) => callsOf(a, shader) !== callsOf(b, shader))
    .map(
      (shader) =>
        `${shader} runs ${grouped(callsOf(a, shader))} times in ${a.name} and ${grouped(callsOf(b, shader))} in ${b.name}.`,
    );
}

function stageReasons(a: VariantReport, b: VariantReport): string[] {
  if (!a.stages || !b.stages) return [];
  const total = ({ stages = [] }: VariantReport, kind: string): number =>
    stages.reduce((sum, each) => sum + (each.kind === kind ? each.ms : 0), 0);
  const kinds = [...new Set([...a.stages, ...b.stages].map(({ kind }) => kind))];
  const [kind] = kinds.sort((x, y) => Math.abs(total(a, y) - total(b, y)) - Math.abs(total(a, x) - total(b, x)));
  const [inA, inB] = [a, b].map((variant) => `${total(variant, kind).toPrecision(3)} ms`);
  return [
    `By stage, they differ most in ${kind}: ${inA} against ${inB}. Traversal is ${percent(total(a, 'traversal') / a.medianMs)} of the time of ${a.name}.`,
  ];
}

function payloadsOf({ audit }: VariantReport): string {
  const byType = groupBy(audit, ({ payload, packedBytes }) => `${payload} (${packedBytes} bytes)`);
  const uses = [...byType].map(([type, { length }]) => (length > 1 ? `${type} in ${length} calls` : type));
  return listed(uses) || 'no payload';
}

function payloadReasons(a: VariantReport, b: VariantReport, schedule: Schedule): string[] {
  const sizes = ({ audit }: VariantReport): string => String(audit.map(({ packedBytes }) => packedBytes));
  if (sizes(a) === sizes(b)) return [];
  const lead = `${a.name} passes ${payloadsOf(a)}; ${b.name} passes ${payloadsOf(b)}.`;
  if (schedule === 'staged')
    return [`${lead} The staged schedule stores and loads each whole payload at every trace and stage.`];
  const discarded = [...new Set([a, b].flatMap(({ audit }) => audit.flatMap((call) => call.discarded)))];
  const waste = discarded.length > 0 ? ` Written but not always read back: ${listed(discarded)}.` : '';
  return [
    `${lead}${waste} The fused schedule keeps only the fields in use, in registers; the staged schedule moves whole payloads through memory.`,
  ];
}
