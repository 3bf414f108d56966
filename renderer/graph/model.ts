/** The graph as plain data, before it is laid out. */
import type { CallOutline, Payload, Place, Selection, StageOutline } from '../../engine/compiler/outline/outline.ts';

export const SCENE_ID = 'scene';
export const FILM_ID = 'film';
export const stageId = (name: string): string => `stage:${name}`;
export const groupId = (name: string): string => `group:${name}`;

export type Table = Selection['table'];

export type Subject =
  | { kind: 'scene' | 'film' | 'record' | 'bundle' }
  | { kind: 'stage'; stage: StageOutline }
  | { kind: 'call'; call: CallOutline }
  | { kind: 'group'; name: string };

export interface Row {
  label: string;
  value: string;
  /** The classes that colour the value. */
  tone?: string;
  /** The id of the stage that the row stands for. */
  id?: string;
  place?: Place;
  isComputed?: boolean;
  /** The table that its socket selects from. */
  socket?: Table;
}

export interface GraphNode {
  id: string;
  subject: Subject;
  /** Ray generation and the scene, then calls, then what the shader table holds. */
  column: 0 | 1 | 2;
  title: string;
  caption: string;
  /** Its accessible name. */
  label: string;
  tone: string;
  rows: Row[];
  place?: Place;
  problem?: string;
  /** No ray runs it. */
  isIdle?: boolean;
  /** The nodes that a bundle holds. */
  members?: GraphNode[];
}

export interface GraphEdge {
  source: string;
  target: string;
  /** `makes` goes from a stage to its call. The others are named for their socket. */
  role: Table | 'makes' | 'scene' | 'film';
  tone: string;
  payload?: Payload;
  problem?: string;
  isDynamic?: boolean;
  isIdle?: boolean;
}

export interface GraphModel {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

export const everyNode = ({ nodes }: GraphModel): GraphNode[] =>
  nodes.flatMap((node) => [node, ...(node.members ?? [])]);

/** Whether the node has this id, or a row or a member that has. */
export const isOrHolds = (node: GraphNode, id: string | undefined): boolean =>
  id !== undefined &&
  (node.id === id ||
    node.rows.some((row) => row.id === id) ||
    (node.members ?? []).some((each) => isOrHolds(each, id)));
