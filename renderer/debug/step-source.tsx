import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from '../app/store.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { SourceView } from '../editor/source-view.tsx';
import { openSource } from '../editor/tabs.ts';
import { Waiting } from './pick-header.tsx';
import './step-source.css';

/** It follows the steps through any file, which in the editor would move the cursor and open a tab for each. */
export function StepSource(): ReactNode {
  const place = useStore((state) => state.currentLine);
  if (!place) return <Waiting />;
  return (
    <div className="panel column step-source">
      <header className="row muted">
        <span className="clip spacer" title={place.file}>
          {place.file}:{place.line}
        </span>
        <IconButton icon={Pencil} label="Edit this line" onClick={() => openSource(place)} />
      </header>
      <div>
        <SourceView file={place.file} line={place.line} />
      </div>
    </div>
  );
}
