import { Menu } from '@base-ui/react/menu';
import type { ReactNode } from 'react';
import { MenuPopup } from '../app/command-menu.tsx';
import { runCommand } from '../app/commands.ts';
import { useStore } from '../app/store.ts';
import { RigItems } from '../authoring/add-menu.tsx';
import { Fact } from '../controls/facts.tsx';
import { count, extent } from '../controls/format.ts';
import { resolvedDocument } from '../project/index.ts';
import { shotName } from '../viewport/shot.ts';
import { CameraProperties } from './camera.tsx';
import { EnvironmentGroup } from './environment.tsx';
import { Action, Group, Note, Row } from './parts.tsx';

export function SceneProperties(): ReactNode {
  const description = useStore((state) => resolvedDocument(state).description);
  const camera = useStore((state) => shotName(resolvedDocument(state)));
  return (
    <>
      {description && <Note>{description}</Note>}
      <EnvironmentGroup />
      <Group title="Lights" startsOpen>
        <div className="row actions">
          <Action onClick={() => runCommand('add-directional')}>Add a Sun</Action>
          <Menu.Root>
            <Menu.Trigger className="button">Replace with a Rig</Menu.Trigger>
            <MenuPopup>
              <RigItems />
            </MenuPopup>
          </Menu.Root>
        </div>
      </Group>
      {camera === undefined ? (
        <Group title="Lens" startsOpen>
          <Row label="Camera">
            <Action onClick={() => runCommand('add-camera')}>Add One at This View</Action>
          </Row>
        </Group>
      ) : (
        <CameraProperties name={camera} />
      )}
      <Group title="Contents" startsOpen>
        <Contents />
      </Group>
    </>
  );
}

function Contents(): ReactNode {
  const scene = useStore((state) => state.scene);
  const objects = useStore((state) => state.objects.length);
  if (!scene) return null;
  const lights = Object.entries(scene.lights).filter(([, number]) => number > 0);
  return (
    <dl>
      <Fact label="Objects">{count(objects)}</Fact>
      <Fact label="Triangles">{count(scene.triangles)}</Fact>
      <Fact label="Materials">{count(scene.materials)}</Fact>
      <Fact label="Lights">{lights.map(([type, number]) => `${count(number)} ${type}`).join(', ') || 'None'}</Fact>
      {objects > 0 && <Fact label="Size">{extent(scene.bounds)}</Fact>}
    </dl>
  );
}
