import {
  Box,
  Earth,
  Focus,
  Globe,
  Layers,
  type LucideIcon,
  Magnet,
  MessageCircleQuestionMark,
  MousePointer2,
  Move,
  Orbit,
  RotateCw,
  Scaling,
} from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { useSettings, useStore } from '../app/store.ts';
import { IconButton } from '../controls/icon-button.tsx';
import type { Layer } from '../worker/screen.ts';
import { focusCanvas } from './canvas.ts';
import { chooseTool, viewCommand } from './commands.ts';
import { Group, Item, OverlayMenu } from './overlay-menu.tsx';
import { type Tool, useViewport, viewKind } from './state.ts';
import { ViewMenu } from './view-menu.tsx';

const TOOLS: Record<Tool, { label: string; icon: LucideIcon; default?: string; blender?: string }> = {
  select: { label: 'Select', icon: MousePointer2, default: 'Q', blender: 'W' },
  move: { label: 'Move', icon: Move, default: 'W', blender: 'G' },
  rotate: { label: 'Rotate', icon: RotateCw, default: 'E', blender: 'R' },
  scale: { label: 'Scale', icon: Scaling, default: 'R', blender: 'S' },
  orbit: { label: 'Orbit', icon: Orbit },
  environment: { label: 'Turn the environment', icon: Earth, default: 'Shift+right drag', blender: 'Shift+right drag' },
  focus: { label: 'Click to focus', icon: Focus },
  explain: { label: 'Explain this pixel', icon: MessageCircleQuestionMark },
};
export const LAYER_NAMES: Record<Layer, string> = {
  picture: 'Picture',
  albedo: 'Albedo',
  normal: 'Normal',
  depth: 'Depth',
};
const DISTANCES = [undefined, 0.001, 0.01, 0.1, 0.25, 0.5, 1];
const ANGLES = [1, 5, 15, 45, 90];

const { setState } = useViewport;

/** A click with the pointer leaves the keys to the canvas. One by the keyboard keeps its place. */
const thenCanvas =
  (action: () => void) =>
  ({ detail }: MouseEvent): void => {
    action();
    if (detail > 0) focusCanvas();
  };

export function ToolStrip(): ReactNode {
  const current = useViewport((state) => state.tool);
  const keymap = useSettings((settings) => settings.keymap);
  return (
    <div className="overlay-chip tool-strip" role="toolbar" aria-label="Viewport tools" aria-orientation="vertical">
      {(Object.keys(TOOLS) as Tool[]).map((tool) => (
        <IconButton
          key={tool}
          icon={TOOLS[tool].icon}
          label={TOOLS[tool].label}
          shortcut={TOOLS[tool][keymap]}
          aria-pressed={tool === current}
          onClick={thenCanvas(() => chooseTool(tool))}
        />
      ))}
    </div>
  );
}

function DisplayMenu(): ReactNode {
  const kind = useStore(viewKind);
  const keymap = useSettings((settings) => settings.keymap);
  const [layer, showsGrid, showsOverlays, showsThirds] = useViewport(
    useShallow((state) => [state.layer, state.showsGrid[kind], state.showsOverlays, state.showsThirds] as const),
  );
  const face = (
    <>
      <Layers className={layer === 'picture' ? undefined : 'accent'} /> {LAYER_NAMES[layer]}
    </>
  );
  return (
    <OverlayMenu label="Layers and overlays" face={face}>
      <Group title="Show">
        {(Object.keys(LAYER_NAMES) as Layer[]).map((each) => (
          <Item key={each} isChecked={each === layer} onChoose={viewCommand(`show-${each}`)}>
            {LAYER_NAMES[each]}
          </Item>
        ))}
      </Group>
      <Group title="Over it">
        <Item isChecked={showsOverlays} onChoose={viewCommand('toggle-overlays')}>
          Outlines, gizmos and handles
        </Item>
        <Item isChecked={showsGrid && showsOverlays} onChoose={viewCommand('toggle-grid')}>
          Grid
        </Item>
        <Item isChecked={showsThirds} onChoose={() => setState({ showsThirds: !showsThirds })}>
          Thirds in the camera's frame
        </Item>
      </Group>
      <Group title="Keys">
        <Item isChecked={keymap === 'blender'} onChoose={viewCommand('toggle-keymap')}>
          Blender keymap
        </Item>
      </Group>
    </OverlayMenu>
  );
}

function SnapMenu(): ReactNode {
  const snap = useViewport((state) => state.snap);
  return (
    <OverlayMenu label="Snapping steps" face={null}>
      <Group title="Move in steps of">
        {DISTANCES.map((distance) => (
          <Item
            key={distance ?? 0}
            isChecked={distance === snap.distance}
            onChoose={() => setState({ snap: { ...snap, distance } })}
          >
            {distance ? `${distance} m` : 'What suits the view'}
          </Item>
        ))}
      </Group>
      <Group title="Rotate in steps of">
        {ANGLES.map((angle) => (
          <Item key={angle} isChecked={angle === snap.angle} onChoose={() => setState({ snap: { ...snap, angle } })}>
            {angle}°
          </Item>
        ))}
      </Group>
    </OverlayMenu>
  );
}

export function OverlayBar(): ReactNode {
  const isLocal = useViewport((state) => state.space === 'local');
  const isSnapping = useViewport((state) => state.isSnapping);
  return (
    <div className="overlay-bar row">
      <div className="overlay-chip row">
        <ViewMenu />
        <DisplayMenu />
      </div>
      <div className="overlay-chip row">
        <button
          type="button"
          className="overlay-menu-button row"
          title="Move and rotate along the world's axes, or the object's own"
          onClick={thenCanvas(() => setState({ space: isLocal ? 'world' : 'local' }))}
        >
          {isLocal ? <Box /> : <Globe />} {isLocal ? 'Local' : 'World'}
        </button>
        <IconButton
          icon={Magnet}
          label="Snap"
          shortcut="hold Ctrl"
          aria-pressed={isSnapping}
          onClick={thenCanvas(() => setState({ isSnapping: !isSnapping }))}
        />
        <SnapMenu />
      </div>
    </div>
  );
}
