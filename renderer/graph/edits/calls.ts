import { rayTypeConstant } from '../../../engine/compiler/compile.ts';
import { areLegalFlags, RayFlag } from '../../../engine/compiler/lower/targets.ts';
import { setArgument, setFlag } from '../../../engine/compiler/outline/argument-edits.ts';
import type { Argument, ArgumentName, CallOutline, StageOutline } from '../../../engine/compiler/outline/outline.ts';
import { flagsIn } from '../../../engine/compiler/outline/ray-flags.ts';
import { lookUp } from '../../../engine/scene/records.ts';
import { useStore } from '../../app/store.ts';
import { setInVariant, sourceText } from '../../project/index.ts';
import { usesOfGroups } from '../materials.ts';
import type { Subject, Table } from '../model.ts';
import { refreshOutline, type Snapshot } from '../outline.ts';
import { flagLabel, whyFixed } from '../wording.ts';
import { edit, editSources, Refusal } from './edit.ts';

export const ARGUMENT_LABELS: Readonly<Record<ArgumentName, string>> = {
  flags: 'Flags',
  mask: 'Mask',
  tableOffset: 'Table offset',
  tableStride: 'Table stride',
  missIndex: 'Miss index',
  index: 'Callable index',
};

const LIMITS = {
  flags: RayFlag.all,
  mask: 0xff,
  tableOffset: 15,
  tableStride: 15,
  missIndex: 0xffff,
  index: 2 ** 31 - 1,
};
export const SELECTORS = { hit: 'tableOffset', miss: 'missIndex', callable: 'index' } as const;
const SOCKET_TAKES = { hit: 'a hit group', miss: 'a miss stage', callable: 'a callable stage' };

function findCall({ outline }: Snapshot, id: string): CallOutline {
  const call = outline.calls.find((each) => each.id === id);
  if (!call) throw new Refusal('That call is no longer in the source.');
  return call;
}

function constantArgument(call: CallOutline, name: ArgumentName): Argument {
  const argument = call.arguments[name] as Argument;
  if (argument.origin === 'constant') return argument;
  const subject = `This call's ${ARGUMENT_LABELS[name].toLowerCase()}`;
  throw new Refusal(`${subject} is ${whyFixed(argument)}, so change it in the source.`, argument.place);
}

function write(call: CallOutline, name: ArgumentName, value: number | string): void {
  const edits = setArgument(sourceText(call.place.file), constantArgument(call, name), value);
  editSources(edits, { dependsOnTable: name !== 'mask' });
}

/** An edit of one argument, which the editor then shows without taking the keyboard. */
function editCall(label: string, id: string, name: ArgumentName, change: (snapshot: Snapshot) => void): boolean {
  if (!edit(label, change)) return false;
  const call = refreshOutline().snapshot?.outline.calls.find((each) => each.id === id);
  const place = call?.arguments[name]?.place;
  if (place) useStore.setState({ source: { file: place.file, line: place.line, column: place.column } });
  return true;
}

export function changeArgument(id: string, name: ArgumentName, value: number): boolean {
  return editCall(`Set ${ARGUMENT_LABELS[name]}`, id, name, (snapshot) => {
    if (!Number.isInteger(value) || value < 0 || value > LIMITS[name]) {
      throw new Refusal(`${ARGUMENT_LABELS[name]} must be a whole number from 0 to ${LIMITS[name]}.`);
    }
    write(findCall(snapshot, id), name, value);
  });
}

export function tickFlag(id: string, bit: number, isOn: boolean): boolean {
  const label = flagLabel(flagsIn(bit)[0].name);
  return editCall(`${isOn ? 'Set' : 'Clear'} ${label}`, id, 'flags', (snapshot) => {
    const call = findCall(snapshot, id);
    const flags = constantArgument(call, 'flags');
    const rival = isOn && flagsIn(flags.value as number).find((each) => !areLegalFlags(each.bit | bit));
    if (rival)
      throw new Refusal(`"${label}" and "${flagLabel(rival.name)}" exclude each other. Untick that one first.`);
    editSources(setFlag(sourceText(call.place.file), flags, bit, isOn));
  });
}

export function chooseRayType(id: string, rayType: string): boolean {
  return editCall('Set Ray Type', id, 'tableOffset', (snapshot) =>
    writeRayType(findCall(snapshot, id), rayType, snapshot),
  );
}

function writeRayType(call: CallOutline, rayType: string, { document }: Snapshot): void {
  const source = sourceText(call.place.file);
  const stride = constantArgument(call, 'tableStride');
  const hasStride = stride.value === Object.keys(document.pipeline.rayTypes).length;
  const edits = [
    ...setArgument(source, constantArgument(call, 'tableOffset'), rayTypeConstant(rayType)),
    ...(hasStride ? [] : setArgument(source, stride, 'RAY_TYPE_COUNT')),
  ];
  editSources(edits, { dependsOnTable: true });
}

export function checkPayload(call: CallOutline, stage: StageOutline | undefined): void {
  if (!stage?.payload || !call.payload || stage.payload.key === call.payload.key) return;
  const [passed, taken] = [call.payload.name, stage.payload.name];
  const wayOn =
    passed === taken
      ? `Import that struct from ${stage.place.file}, so that both mean the same one.`
      : `Make the call pass a ${taken} first, or give ${stage.name} a ${passed}.`;
  const mismatch = passed === taken ? `another struct named ${taken}` : taken;
  throw new Refusal(
    `The call in ${call.routine} passes ${passed}, but ${stage.name} takes ${mismatch}. ${wayOn}`,
    call.place,
  );
}

/** Any-hit stages run only on what is not opaque, so `isEverTransparent` says whether to check them. */
export function checkGroup(call: CallOutline, name: string, isEverTransparent: boolean, snapshot: Snapshot): void {
  const { closestHit, anyHit } = lookUp(snapshot.document.pipeline.hitGroups, name) ?? {};
  const flags = call.arguments.flags?.value;
  if (flags === undefined) return;
  const runsAnyHit = flags & RayFlag.forceNonOpaque || (isEverTransparent && !(flags & RayFlag.forceOpaque));
  for (const stage of [flags & RayFlag.skipClosestHit ? undefined : closestHit, runsAnyHit ? anyHit : undefined]) {
    checkPayload(
      call,
      snapshot.outline.stages.find((each) => each.name === stage),
    );
  }
}

/** Gives what connecting a socket to a node would do, or throws a Refusal. */
export function planConnection(snapshot: Snapshot, id: string, socket: Table, target: Subject): () => void {
  const call = findCall(snapshot, id);
  constantArgument(call, SELECTORS[socket]);
  if (socket === 'hit' && target.kind === 'group') {
    const uses = usesOfGroups(snapshot).get(target.name) ?? [];
    if (uses.length === 0) {
      throw new Refusal(
        `A ray finds its hit group through what it hits, and no material uses ${target.name}. Assign it to one first.`,
      );
    }
    const isEverTransparent = uses.some(({ user }) => snapshot.usage.materials[user.material].isEverTransparent);
    checkGroup(call, target.name, isEverTransparent, snapshot);
    const isSelected = call.selections.some(({ table, shader }) => table === 'hit' && shader === target.name);
    return () => isSelected || writeRayType(call, uses[0].rayType, snapshot);
  }
  if (socket === 'hit' || target.kind !== 'stage' || target.stage.kind !== socket) {
    throw new Refusal(`The ${socket} socket connects only to ${SOCKET_TAKES[socket]}.`);
  }
  const { stage } = target;
  checkPayload(call, stage);
  return () => {
    const records = snapshot.table[socket];
    if (records[call.arguments[SELECTORS[socket]]?.value as number]?.shader === stage.name) return;
    const index = records.findIndex(({ shader }) => shader === stage.name);
    write(call, SELECTORS[socket], index < 0 ? records.length : index);
    if (index < 0) setInVariant(['pipeline', socket], [...snapshot.document.pipeline[socket], stage.name]);
  };
}

export function connect(id: string, socket: Table, target: Subject): boolean {
  return editCall('Connect', id, SELECTORS[socket], (snapshot) => planConnection(snapshot, id, socket, target)());
}

export function canConnect(snapshot: Snapshot, id: string, socket: Table, target: Subject): boolean {
  try {
    planConnection(snapshot, id, socket, target);
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
