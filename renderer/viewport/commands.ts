import { engine } from '../app/engine.ts';
import { attempt, useSettings, useStore } from '../app/store.ts';
import { frameBox, sceneSize, showView, toggleOrthographic, viewAlong } from './navigation.ts';
import { saveBookmark, saveViewAsCamera, setCameraToView } from './shot.ts';
import { type Tool, useViewport, type ViewportState, viewKind } from './state.ts';

/** The share of the scene's size that framing a light shows around it. */
const AROUND_A_POINT = 0.1;

function frameAll(): void {
  const { scene } = useStore.getState();
  if (scene) frameBox(scene.bounds);
}

/** Tools and layers belong to the Scene workspace. */
function inScene(change: Partial<ViewportState>): void {
  useViewport.setState(change);
  useStore.setState({ workspace: 'scene' });
}

export const chooseTool = (tool: Tool): void => inScene({ tool, explained: undefined });

export const VIEW_COMMANDS = {
  'frame-all': frameAll,
  async 'frame-selection'() {
    const bounds = await (await engine).queries.bounds(useStore.getState().selection, AROUND_A_POINT * sceneSize());
    if (bounds) frameBox(bounds);
    else frameAll();
  },
  'scene-camera': () => showView(),
  'camera-to-view': setCameraToView,
  'camera-from-view': saveViewAsCamera,
  'bookmark-view': saveBookmark,
  'view-front': () => viewAlong(2, 1),
  'view-right': () => viewAlong(0, 1),
  'view-top': () => viewAlong(1, 1),
  'toggle-orthographic': toggleOrthographic,
  'toggle-grid'() {
    const [kind, { showsGrid }] = [viewKind(useStore.getState()), useViewport.getState()];
    inScene({ showsGrid: { ...showsGrid, [kind]: !showsGrid[kind] }, showsOverlays: true });
  },
  'toggle-overlays': () => inScene({ showsOverlays: !useViewport.getState().showsOverlays }),
  'toggle-keymap': () =>
    useSettings.setState(({ keymap }) => ({ keymap: keymap === 'blender' ? 'default' : 'blender' })),
  'show-picture': () => inScene({ layer: 'picture' }),
  'show-albedo': () => inScene({ layer: 'albedo' }),
  'show-normal': () => inScene({ layer: 'normal' }),
  'show-depth': () => inScene({ layer: 'depth' }),
  'click-to-focus': () => chooseTool('focus'),
  'explain-pixel': () => chooseTool('explain'),
};

export type ViewCommand = keyof typeof VIEW_COMMANDS;

export const viewCommand = (id: ViewCommand) => (): void => attempt(VIEW_COMMANDS[id]);
