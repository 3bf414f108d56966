import { FolderOpen, Plus } from 'lucide-react';
import { type DragEvent, type ReactNode, useState } from 'react';
import { kindOf } from '../../preload/host.ts';
import { textureTargetAt } from '../authoring/drop-places.ts';
import { addFiles } from '../authoring/importing.ts';
import { receiveFiles } from '../host/drop.ts';
import { openFile } from './engine.ts';
import { attempt, useStore } from './store.ts';

/** The band along the top of the window, where a drop replaces the scene. */
const OPEN_BAND_HEIGHT = 72;

type Zone = 'open' | 'add';

const hasFiles = (event: DragEvent): boolean => event.dataTransfer.types.includes('Files');

const zoneOf = ({ clientY }: DragEvent): Zone =>
  clientY < OPEN_BAND_HEIGHT || !useStore.getState().file ? 'open' : 'add';

async function take(event: DragEvent): Promise<void> {
  const zone = zoneOf(event);
  const paths = await receiveFiles(event.nativeEvent);
  const [first, ...others] = paths;
  const isOpened = kindOf(first) === 'scene' || (zone === 'open' && kindOf(first) === 'model');
  if (isOpened && !(await openFile(first))) return;
  const added = isOpened ? others : paths;
  const hasTexture = added.some((path) => kindOf(path) === 'texture');
  if (added.length > 0) await addFiles(added, hasTexture ? await textureTargetAt(event) : undefined);
}

/** The whole window takes files. */
export function DropTarget({ children }: { children: ReactNode }): ReactNode {
  const [over, setOver] = useState<{ zone: Zone; isImage: boolean }>();
  function onDragOver(event: DragEvent): void {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const isImage = [...event.dataTransfer.items].every(({ type }) => /^image\/(png|jpeg|webp)$/.test(type));
    if (zoneOf(event) !== over?.zone) setOver({ zone: zoneOf(event), isImage });
  }
  function onDrop(event: DragEvent): void {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setOver(undefined);
    attempt(() => take(event));
  }
  return (
    <div
      className="app"
      onDragEnterCapture={onDragOver}
      onDragOverCapture={onDragOver}
      onDragLeaveCapture={({ relatedTarget }) => relatedTarget || setOver(undefined)}
      onDropCapture={onDrop}
    >
      {children}
      {over && (
        <div className="drop-overlay">
          <div style={{ height: OPEN_BAND_HEIGHT }} data-over={over.zone === 'open'}>
            <p className="raised row">
              {over.isImage ? (
                'Drop a texture on an object, or on a slot of its material'
              ) : (
                <>
                  <FolderOpen /> Drop up here to open it in place of this scene
                </>
              )}
            </p>
          </div>
          <div data-over={over.zone === 'add'}>
            {!over.isImage && (
              <p className="raised row">
                <Plus />
                <span>
                  Drop here to add a model to this scene
                  <br />
                  <small className="muted">An HDR or EXR image replaces the environment. A scene file opens.</small>
                </span>
              </p>
            )}
          </div>
        </div>
      )}
    </div>
  );
}
