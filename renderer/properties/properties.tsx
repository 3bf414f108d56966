import { Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { parseKey } from '../../engine/scene/keys.ts';
import type { OutlineItem } from '../../engine/scene/outline.ts';
import { useStore } from '../app/store.ts';
import { useItem } from '../authoring/evaluated.ts';
import { activeKey, select } from '../authoring/selection.ts';
import { Empty } from '../controls/facts.tsx';
import { count, fileName } from '../controls/format.ts';
import { KIND_ICONS } from '../outliner/row.tsx';
import { resolvedDocument } from '../project/index.ts';
import { CameraProperties } from './camera.tsx';
import { useEntry } from './editor.ts';
import { LightProperties } from './light.tsx';
import { ObjectProperties } from './object.tsx';
import { Action } from './parts.tsx';
import { SceneProperties } from './scene.tsx';
import './properties.css';

export function Properties(): ReactNode {
  const path = useStore((state) => state.file?.path);
  const title = useStore((state) => resolvedDocument(state).title);
  const key = useStore(activeKey);
  const parts = key === undefined ? undefined : parseKey(key);
  const isThere = useEntry(parts && [parts.section, parts.name]) !== undefined;
  const item = useItem(isThere ? key : undefined);
  if (path === undefined) return <Empty>Open a model or a scene to see what it holds.</Empty>;
  if (isThere)
    return (
      <div className="panel properties">
        {item ? <ItemProperties key={item.key} item={item} /> : <Empty>Waiting for {parts?.name}…</Empty>}
      </div>
    );
  return (
    <div className="panel properties">
      <div className="subject row">
        <Globe />
        <h2 className="clip">{title ?? fileName(path)}</h2>
      </div>
      <SceneProperties />
    </div>
  );
}

function ItemProperties({ item }: { item: OutlineItem }): ReactNode {
  const others = useStore((state) => state.selection.length - 1);
  const { section, name } = parseKey(item.key);
  const Icon = KIND_ICONS[item.kind];
  return (
    <>
      <div className="subject row">
        <Icon />
        <h2 className="clip" title={item.name}>
          {item.name}
        </h2>
        {others > 0 && (
          <span className="badge muted" title="The fields are those of the last one selected">
            +{count(others)}
          </span>
        )}
        {item.isHidden && <span className="badge muted">Hidden</span>}
        {item.isLocked && (
          <span className="badge muted" title="It cannot be picked or moved in the viewport">
            Locked
          </span>
        )}
        <span className="spacer" />
        <Action title="Deselect, to edit the environment and the lens" onClick={() => select([])}>
          Environment
        </Action>
      </div>
      {section === 'objects' && <ObjectProperties item={item} />}
      {section === 'lights' && <LightProperties item={item} />}
      {section === 'cameras' && <CameraProperties name={name} />}
    </>
  );
}
