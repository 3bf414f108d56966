/** The model in React Flow's terms. */
import type { Rect } from '@xyflow/react';
import { lookUp } from '../../engine/scene/records.ts';
import { edgeId } from './bundles.ts';
import type { FlowEdge } from './edges.tsx';
import type { GraphEdge, GraphModel, GraphNode } from './model.ts';
import type { FlowNode } from './nodes.tsx';
import { sentence, sizesOf } from './wording.ts';

const MAX_LANES = 4;

export function flowNodes(
  { nodes, edges }: GraphModel,
  places: ReadonlyMap<string, Rect>,
  pins: Record<string, [number, number]> | undefined,
): FlowNode[] {
  const callers = new Set(edges.flatMap(({ role, source }) => (role === 'makes' ? [source] : [])));
  const flowNode = (node: GraphNode, parentId?: string): FlowNode => {
    const { x, y, width, height } = places.get(node.id) as Rect;
    const pin = parentId ? undefined : lookUp(pins, node.id);
    return {
      id: node.id,
      type: parentId ? 'member' : 'whole',
      parentId,
      draggable: !parentId,
      position: pin ? { x: pin[0], y: pin[1] } : { x, y },
      width,
      height,
      ariaLabel: node.label,
      data: { node, makesCalls: callers.has(node.id) },
    };
  };
  return nodes
    .toSorted((a, b) => a.column - b.column)
    .flatMap((node) => [flowNode(node), ...(node.members ?? []).map((member) => flowNode(member, node.id))]);
}

export function flowEdges({ nodes, edges }: GraphModel): FlowEdge[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const returns = (edge: GraphEdge): boolean => edge.role === 'makes' && byId.get(edge.source)?.column === 2;
  const lanes = [...new Set(edges.filter(returns).map(({ source }) => source))];
  const labels = new Map<string, string[]>();
  const labelSlot = ({ target, payload }: GraphEdge): number | undefined => {
    const shown = labels.get(target) ?? [];
    if (!payload || shown.includes(payload.key)) return undefined;
    labels.set(target, [...shown, payload.key]);
    return shown.length;
  };
  const flowEdge = (edge: GraphEdge): FlowEdge => {
    const { source, target, role, tone, payload, problem, isDynamic, isIdle } = edge;
    const facts = [payload && `${payload.name}, ${sizesOf(payload)}`, problem && sentence(problem)].filter(Boolean);
    return {
      id: edgeId(edge),
      type: returns(edge) ? 'returning' : 'forward',
      source,
      target,
      sourceHandle: role,
      targetHandle: role === 'scene' ? 'scene' : 'in',
      className: [tone, `role-${role}`, problem && 'has-problem', isDynamic && 'dynamic', isIdle && 'idle']
        .filter(Boolean)
        .join(' '),
      reconnectable: payload ? 'target' : false,
      ariaRole: 'img',
      ariaLabel: [`${byId.get(source)?.label} to ${byId.get(target)?.label}`, ...facts].join(': '),
      data: { edge, labelSlot: labelSlot(edge), lane: lanes.indexOf(source) % MAX_LANES },
    };
  };
  // A bad edge claims its label first, and is drawn last.
  return edges
    .toSorted((a, b) => Number(Boolean(b.problem)) - Number(Boolean(a.problem)))
    .map(flowEdge)
    .reverse();
}
