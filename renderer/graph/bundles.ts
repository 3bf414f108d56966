import { groupBy } from '../../engine/scene/records.ts';
import type { GraphEdge, GraphModel, GraphNode } from './model.ts';

/** Up to this many stay whole nodes. */
const MAX_UNBUNDLED = 5;

/** Nodes of one kind with the same edges go into one frame with one set of edges, so that fifty stay readable. */
export function bundleAlike({ nodes, edges }: GraphModel): GraphModel {
  const [into, outOf] = [groupBy(edges, ({ target }) => target), groupBy(edges, ({ source }) => source)];
  const signature = ({ id, column, caption, problem }: GraphNode): string => {
    if (column !== 2 || problem || !caption) return id;
    const sources = into.get(id)?.map(({ source, role, problem }) => `${source} ${role} ${Boolean(problem)}`);
    return JSON.stringify([caption, sources, [...new Set(outOf.get(id)?.map(({ target }) => target))]]);
  };
  const frames = new Map<string, string>();
  const bundled = [...groupBy(nodes, signature).values()].flatMap((members): GraphNode[] => {
    if (members.length <= MAX_UNBUNDLED) return members;
    const [{ id: first, caption, tone, subject }] = members;
    const id = `bundle:${first}`;
    for (const member of members) frames.set(member.id, id);
    const title = `${members.length} ${caption}${subject.kind === 'group' ? 's' : ' stages'}`;
    const isIdle = members.every((member) => member.isIdle);
    return [
      { id, subject: { kind: 'bundle' }, column: 2, title, caption: '', label: title, tone, rows: [], isIdle, members },
    ];
  });

  const merged = new Map<string, GraphEdge>();
  for (const edge of edges) {
    const [source, target] = [frames.get(edge.source) ?? edge.source, frames.get(edge.target) ?? edge.target];
    const id = edgeId({ ...edge, source, target });
    if (merged.get(id)?.isIdle ?? true) merged.set(id, { isIdle: false, ...edge, source, target });
  }
  return { nodes: bundled, edges: [...merged.values()] };
}

export const edgeId = ({ source, role, target }: GraphEdge): string => `${source} ${role} ${target}`;
