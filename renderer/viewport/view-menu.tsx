import { Menu } from '@base-ui/react/menu';
import { Bookmark, ChevronRight, Eye, Video } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Camera } from '../../engine/scene/scene.ts';
import { useStore } from '../app/store.ts';
import { resolvedDocument } from '../project/index.ts';
import { VIEW_NAMES } from './axis-widget.tsx';
import { axisInSight } from './camera-moves.ts';
import { viewCommand } from './commands.ts';
import { Group, Item, OverlayMenu } from './overlay-menu.tsx';
import { lookThrough, recallBookmark, setBookmark, shotName } from './shot.ts';

function workingViewName(camera: Camera): string {
  if (!camera.orthographicHeight) return 'Working view';
  const along = axisInSight(camera);
  return along ? `${VIEW_NAMES[along.axis][Number(along.sign < 0)]}, orthographic` : 'Orthographic';
}

/** Says whose view this is, and keeps cameras and bookmarks. */
export function ViewMenu(): ReactNode {
  const working = useStore(({ view }) => view.camera && workingViewName(view.camera));
  const isOrthographic = useStore(({ view, ownCamera }) => Boolean((view.camera ?? ownCamera)?.orthographicHeight));
  const cameras = useStore((state) => resolvedDocument(state).cameras);
  const shot = useStore((state) => shotName(resolvedDocument(state)));
  const bookmarks = Object.entries(useStore((state) => state.project?.document.bookmarks) ?? {});
  const face = (
    <>
      {working ? <Eye /> : <Video className="accent" />}
      <span className="clip">{working ?? shot ?? 'Scene camera'}</span>
    </>
  );
  return (
    <OverlayMenu label="Cameras and views" face={face}>
      <Group title="Camera that renders">
        {Object.keys(cameras ?? {}).map((name) => (
          <Item
            key={name}
            isChecked={name === shot}
            shortcut={name === shot ? 'C' : undefined}
            onChoose={() => lookThrough(name)}
          >
            Look through {name}
          </Item>
        ))}
        {shot === undefined && (
          <Item shortcut="C" onChoose={viewCommand('scene-camera')}>
            Look through the scene's camera
          </Item>
        )}
        <Item disabled={!working} onChoose={viewCommand('camera-to-view')}>
          Move the camera to this view
        </Item>
        <Item onChoose={viewCommand('camera-from-view')}>New camera from this view…</Item>
      </Group>
      <Group title="Working view">
        <Item isChecked={isOrthographic} onChoose={viewCommand('toggle-orthographic')}>
          Orthographic
        </Item>
        {bookmarks.map(([name, entry]) => (
          <Item key={name} onChoose={() => recallBookmark(entry)}>
            <Bookmark className="bookmark" /> {name}
          </Item>
        ))}
        <Item onChoose={viewCommand('bookmark-view')}>Bookmark this view…</Item>
        {bookmarks.length > 0 && (
          <Menu.SubmenuRoot>
            <Menu.SubmenuTrigger className="menu-item">
              <span className="lucide" />
              <span className="spacer">Delete a bookmark</span>
              <ChevronRight />
            </Menu.SubmenuTrigger>
            <Menu.Portal>
              <Menu.Positioner className="menu-positioner">
                <Menu.Popup className="menu overlay-menu raised">
                  {bookmarks.map(([name]) => (
                    <Item key={name} onChoose={() => setBookmark(name)}>
                      Delete {name}
                    </Item>
                  ))}
                </Menu.Popup>
              </Menu.Positioner>
            </Menu.Portal>
          </Menu.SubmenuRoot>
        )}
      </Group>
    </OverlayMenu>
  );
}
