import { Download } from 'lucide-react';
import { type DragEvent, type ReactNode, useState } from 'react';
import { receiveDrop } from '../host/drop.ts';
import { openFile } from './engine.ts';
import { showError } from './store.ts';

const hasFiles = (event: DragEvent): boolean => event.dataTransfer.types.includes('Files');

/** The whole window takes files. */
export function DropTarget({ children }: { children: ReactNode }): ReactNode {
  const [isOver, setOver] = useState(false);
  function onDragOver(event: DragEvent): void {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setOver(true);
  }
  function onDrop(event: DragEvent): void {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setOver(false);
    receiveDrop(event.nativeEvent).then(openFile).catch(showError);
  }
  return (
    <div
      className="app"
      onDragEnterCapture={onDragOver}
      onDragOverCapture={onDragOver}
      onDragLeaveCapture={({ relatedTarget }) => relatedTarget || setOver(false)}
      onDropCapture={onDrop}
    >
      {children}
      {isOver && (
        <div className="drop-overlay">
          <p className="raised row">
            <Download /> Drop a model or a scene to open it in place of this one
          </p>
        </div>
      )}
    </div>
  );
}
