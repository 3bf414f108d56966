import { Graph, layout } from '@dagrejs/dagre';
import type { Rect } from '@xyflow/react';
import { FILM_ID, type GraphModel, type GraphNode, SCENE_ID } from './model.ts';

/** `nodes.css` has the same two heights. */
export const HEADER_HEIGHT = 22;
export const ROW_HEIGHT = 16;
export const LABEL_WIDTH = 134;
const PADDING = 5;
const WIDTHS = [128, 172, 172];
const COLUMN_GAPS = [38, LABEL_WIDTH + 30];
const NODE_GAP = 12;
const MEMBER = { width: 98, height: 18, gap: 2 };

/** Members fill a frame that is wider than it is tall, as the panel is. */
const memberColumns = (count: number): number =>
  Math.max(2, Math.round(Math.sqrt((1.5 * count * MEMBER.height) / MEMBER.width)));

function sizeOf({ column, rows, members }: GraphNode): { width: number; height: number } {
  if (!members) return { width: WIDTHS[column], height: HEADER_HEIGHT + rows.length * ROW_HEIGHT + PADDING };
  const columns = memberColumns(members.length);
  const extent = (count: number, size: number): number => count * (size + MEMBER.gap) - MEMBER.gap + 2 * PADDING;
  const height = HEADER_HEIGHT + extent(Math.ceil(members.length / columns), MEMBER.height);
  return { width: extent(columns, MEMBER.width), height };
}

/** The order from top to bottom that crosses the fewest edges. */
function orderOf({ nodes, edges }: GraphModel): Map<string, number> {
  const graph = new Graph().setGraph({}).setDefaultEdgeLabel(() => ({}));
  const calls = nodes.filter(({ column }) => column === 1);
  const selecting = edges.filter(({ role }) => role === 'hit' || role === 'miss' || role === 'callable');
  for (const id of [...calls.map(({ id }) => id), ...selecting.map(({ target }) => target)]) {
    graph.setNode(id, { width: 1, height: 1 });
  }
  for (const { source, target } of selecting) graph.setEdge(source, target);
  // Calls keep the order of the source, and each one's hit groups stay above its miss stage, as its sockets are.
  const constraints = calls.flatMap(({ id }, i) => {
    const own = selecting.filter(({ source }) => source === id);
    const [hit, miss] = [own.findLast(({ role }) => role === 'hit'), own.find(({ role }) => role === 'miss')];
    return [
      ...(i > 0 ? [{ left: calls[i - 1].id, right: id }] : []),
      ...(hit && miss ? [{ left: hit.target, right: miss.target }] : []),
    ];
  });
  if (calls.length > 0) layout(graph, { constraints });
  return new Map(graph.nodes().map((id) => [id, graph.node(id).x]));
}

/**
 * Three columns at any depth of recursion, so that the graph fits a small panel: a stage that traces has an edge back
 * to its call. A member's place is relative to its frame.
 */
export function layOut(model: GraphModel): Map<string, Rect> {
  const order = orderOf(model);
  const rank = ({ id, column, isIdle }: GraphNode): number =>
    column === 0 ? (id === SCENE_ID ? 3 : id === FILM_ID ? 2 : isIdle ? 0 : 1) : (order.get(id) ?? Number.MAX_VALUE);
  const places = new Map<string, Rect>();
  let x = 0;
  for (const [column, width] of WIDTHS.entries()) {
    const nodes = model.nodes.filter((node) => node.column === column);
    if (column !== 1) nodes.sort((a, b) => rank(a) - rank(b));
    const gap = column === 0 ? 2 * NODE_GAP : NODE_GAP;
    let y = -Math.round(nodes.reduce((sum, node) => sum + sizeOf(node).height + gap, -gap) / 2);
    for (const node of nodes) {
      places.set(node.id, { x, y, ...sizeOf(node) });
      y += sizeOf(node).height + gap;
      placeMembers(node.members ?? [], places);
    }
    x += width + COLUMN_GAPS[column];
  }
  return places;
}

function placeMembers(members: readonly GraphNode[], places: Map<string, Rect>): void {
  const { width, height, gap } = MEMBER;
  const rows = Math.ceil(members.length / memberColumns(members.length));
  for (const [i, { id }] of members.entries()) {
    const x = PADDING + Math.floor(i / rows) * (width + gap);
    places.set(id, { x, y: HEADER_HEIGHT + PADDING + (i % rows) * (height + gap), width, height });
  }
}
