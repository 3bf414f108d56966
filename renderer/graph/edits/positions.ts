import type { XYPosition } from '@xyflow/react';
import { setField } from '../../../engine/scene/document/edit.ts';
import { lookUp } from '../../../engine/scene/records.ts';
import { changeProject, currentVersion } from '../../project/history.ts';
import { transact } from '../../project/index.ts';

/** Positions belong to the scene and to no variant. */
function setGraphField(label: string, path: string[], value: unknown): void {
  changeProject(label, ({ project }) => ({ document: setField(project.document, ['graph', ...path], value).document }));
}

export function pinNodes(moved: readonly { id: string; position?: XYPosition }[]): void {
  const pin = (): void => {
    for (const { id, position } of moved) {
      if (position) setGraphField('Move', ['positions', id], [Math.round(position.x), Math.round(position.y)]);
    }
  };
  transact('Move Node', pin, { merge: `move ${moved.map(({ id }) => id).join()}` });
}

export const unpinNodes = (): void => setGraphField('Arrange Graph', [], undefined);

/** Other variants may still have the node under its old id, so that one stays. */
export function inheritPosition(from: string, to: string): void {
  const position = lookUp(currentVersion()?.project.document.graph?.positions, from);
  if (position) setGraphField('Move', ['positions', to], position);
}
