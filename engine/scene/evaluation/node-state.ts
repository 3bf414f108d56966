import type { NodeOverride } from '../document/schema/objects.ts';
import { RayKind } from '../scene.ts';

/** What a node hands down to all under it, as bits. The lowest are the `RayKind`s that it is hidden from. */
export const NodeState = { hiddenFrom: 0x7, hidden: 0x8, locked: 0x10 } as const;

export function stateOf({ hidden, locked, visibility }: NodeOverride = {}): number {
  return (
    (visibility?.camera === false ? RayKind.camera : 0) |
    (visibility?.shadow === false ? RayKind.shadow : 0) |
    (visibility?.reflection === false ? RayKind.reflection : 0) |
    (hidden ? NodeState.hidden : 0) |
    (locked ? NodeState.locked : 0)
  );
}
