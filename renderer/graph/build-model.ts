import type { Argument, CallOutline, Outline, Selection, StageOutline } from '../../engine/compiler/outline/outline.ts';
import { flagsIn } from '../../engine/compiler/outline/ray-flags.ts';
import { groupBy, lookUp } from '../../engine/scene/records.ts';
import { materialNames, usesOfGroups } from './materials.ts';
import {
  FILM_ID,
  type GraphEdge,
  type GraphModel,
  type GraphNode,
  groupId,
  type Row,
  SCENE_ID,
  stageId,
} from './model.ts';
import type { Snapshot } from './outline.ts';
import { callLabel, GROUP_SLOTS, hex, KIND_LABELS, shortFlagLabel, someOf, toneOf } from './wording.ts';

const TABLE_TONES = { hit: toneOf('closest_hit'), miss: toneOf('miss'), callable: toneOf('callable') };

/** `sceneRows` say what the trees hold and which culling rules are on. */
export function buildModel(snapshot: Snapshot, sceneRows: Row[]): GraphModel {
  const { outline, document } = snapshot;
  const running = runningStages(outline);
  const stages = new Map(outline.stages.map((stage) => [stage.name, stage]));
  const groups = groupNodes(snapshot, stages, running);
  const holders = groupBy(
    groups.flatMap(({ id, rows }) => rows.flatMap((row) => (row.id ? [{ stage: row.id, id }] : []))),
    ({ stage }) => stage,
  );
  const nodesOf = (stage: string): string[] => holders.get(stageId(stage))?.map(({ id }) => id) ?? [stageId(stage)];
  const ownNodes = outline.stages
    .filter(({ name }) => !holders.has(stageId(name)))
    .map((stage) => ({ ...stageNode(stage, snapshot), isIdle: !running.has(stage.name) }));

  const nodes = new Map<string, GraphNode>();
  const add = (node: GraphNode): void => void nodes.set(node.id, node);
  for (const node of [...groups, ...ownNodes]) add(node);
  add(plainNode(FILM_ID, 'film', 'Film', [{ label: 'sample', value: 'vec4f' }]));
  add(plainNode(SCENE_ID, 'scene', 'Scene trees', sceneRows));

  const edges: GraphEdge[] = [];
  if (outline.rayGeneration !== undefined) {
    edges.push({
      source: stageId(outline.rayGeneration),
      target: FILM_ID,
      role: 'film',
      tone: toneOf('ray_generation'),
    });
  }
  for (const call of outline.calls) {
    const isIdle = !call.stages.some((name) => running.has(name));
    add({ ...callNode(call, Object.keys(document.pipeline.rayTypes)), isIdle });
    if (call.kind !== 'callShader') edges.push({ source: SCENE_ID, target: call.id, role: 'scene', tone: '', isIdle });
    for (const name of call.stages) {
      const common = {
        target: call.id,
        tone: toneOf((stages.get(name) as StageOutline).kind),
        isIdle: !running.has(name),
      };
      for (const source of nodesOf(name)) edges.push({ ...common, source, role: 'makes' });
    }
    for (const selection of call.selections) {
      const { table, shader, problem, isDynamic, runs } = selection;
      const named = shader === undefined ? undefined : nodes.get((table === 'hit' ? groupId : stageId)(shader));
      const target = named?.column === 2 ? named : recordNode(selection);
      add(target);
      const tone = table === 'hit' && target.tone ? target.tone : TABLE_TONES[table];
      const state = { problem, isDynamic, isIdle: !problem && (isIdle || runs.length === 0) };
      edges.push({ source: call.id, target: target.id, role: table, tone, payload: call.payload, ...state });
    }
  }
  return { nodes: [...nodes.values()], edges };
}

function runningStages({ rayGeneration, calls }: Outline): Set<string | undefined> {
  const running = new Set([rayGeneration]);
  for (const name of running) {
    const made = calls.filter(({ stages }) => stages.includes(name as string));
    for (const { runs, problem, shader } of made.flatMap(({ selections }) => selections)) {
      for (const each of problem ? [shader] : runs) running.add(each);
    }
  }
  return running;
}

function plainNode(id: string, kind: 'scene' | 'film', title: string, rows: Row[]): GraphNode {
  return { id, subject: { kind }, column: 0, title, caption: '', label: title, tone: '', rows };
}

function stageNode(stage: StageOutline, { table, outline }: Snapshot): GraphNode {
  const { name, kind, place, payload } = stage;
  const rows: Row[] = [];
  if (kind === 'ray_generation') {
    rows.push({ label: '', value: name === outline.rayGeneration ? 'ray generation' : 'ray generation, not in use' });
  } else if (kind === 'miss' || kind === 'callable') {
    const records = table[kind].flatMap(({ shader }, i) => (shader === name ? [String(i)] : []));
    rows.push({ label: records.length > 0 ? `record ${someOf(records)}` : 'no record', value: payload?.name ?? '' });
  } else rows.push({ label: 'no group', value: payload?.name ?? '' });
  return {
    id: stageId(name),
    subject: { kind: 'stage', stage },
    column: kind === 'ray_generation' ? 0 : 2,
    title: name,
    caption: kind === 'ray_generation' ? '' : KIND_LABELS[kind].toLowerCase(),
    label: `${KIND_LABELS[kind]} stage ${name}`,
    tone: toneOf(kind),
    rows,
    place,
  };
}

function groupNodes(snapshot: Snapshot, stages: Map<string, StageOutline>, running: Set<unknown>): GraphNode[] {
  const uses = usesOfGroups(snapshot);
  const selected = new Set(
    snapshot.outline.calls.flatMap(({ stages, selections }) =>
      stages.some((name) => running.has(name))
        ? selections.flatMap((each) => (each.table === 'hit' ? [each.shader] : []))
        : [],
    ),
  );
  return snapshot.outline.groups.map(({ name, problem }) => {
    const group = lookUp(snapshot.document.pipeline.hitGroups, name) ?? {};
    const rows = GROUP_SLOTS.flatMap(([slot, kind]): Row[] => {
      const value = group[slot];
      if (value === undefined) return [];
      const stage = stages.get(value);
      const found =
        stage?.kind === kind ? { tone: toneOf(kind), id: stageId(value), place: stage.place } : { tone: 'error' };
      return [{ label: KIND_LABELS[kind].toLowerCase(), value, ...found }];
    });
    const materials = materialNames(uses.get(name) ?? [], snapshot);
    const main = rows.findLast(({ id }) => id);
    return {
      id: groupId(name),
      subject: { kind: 'group', name },
      column: 2,
      title: name,
      caption: 'hit group',
      label: `Hit group ${name}`,
      tone: main?.tone ?? '',
      rows: [...rows, { label: 'materials', value: someOf(materials, 1) || 'none' }],
      place: main?.place,
      problem,
      isIdle: !selected.has(name),
    };
  });
}

/** Stands for records that hold no stage or hit group. */
function recordNode({ table, shader, records, problem }: Selection): GraphNode {
  const title = `${table} record${records.length > 1 ? 's' : ''} ${someOf(records.map(String))}`;
  const value =
    shader !== undefined ? `no such stage: ${shader}` : problem ? 'outside the table' : 'null: runs nothing';
  const isBad = shader !== undefined || problem !== undefined;
  return {
    id: `record:${table}:${records[0]}`,
    subject: { kind: 'record' },
    column: 2,
    title,
    caption: '',
    label: `${title}, ${value}`,
    tone: '',
    rows: [{ label: '', value, tone: isBad ? 'error' : undefined }],
    problem: isBad ? (problem ?? value) : undefined,
  };
}

function callNode(call: CallOutline, rayTypes: readonly string[]): GraphNode {
  const { flags, mask, tableOffset, tableStride, missIndex, index } = call.arguments;
  const rowsOf = (
    label: string,
    argument: Argument | undefined,
    show: (value: number) => string[],
    socket?: Row['socket'],
  ): Row[] => {
    if (!argument) return [];
    const { value, origin, place } = argument;
    if (value !== undefined)
      return show(value).map((text, i) => ({ label: i === 0 ? label : '', value: text, socket }));
    return [
      { label, value: origin === 'caller' ? 'varies by caller' : 'at run time', isComputed: true, place, socket },
    ];
  };
  const flagNames = (value: number) => (value ? flagsIn(value).map(({ name }) => shortFlagLabel(name)) : ['none']);
  const offsetName = (value: number) => [
    (tableStride?.value === rayTypes.length && rayTypes[value]) || `offset ${value}, stride ${tableStride?.value}`,
  ];
  return {
    id: call.id,
    subject: { kind: 'call', call },
    column: 1,
    title: call.kind,
    caption: call.routine,
    label: callLabel(call),
    tone: 'call',
    rows: [
      ...rowsOf('flags', flags, flagNames),
      ...rowsOf('mask', mask, (value) => [hex(value & 0xff)]),
      ...rowsOf('hit', tableStride?.value === undefined ? tableStride : tableOffset, offsetName, 'hit'),
      ...rowsOf('miss', missIndex, (value) => [`record ${value}`], 'miss'),
      ...rowsOf('callable', index, (value) => [`record ${value}`], 'callable'),
    ],
    place: call.place,
    problem: call.problem ?? call.selections.find(({ problem }) => problem)?.problem,
  };
}
