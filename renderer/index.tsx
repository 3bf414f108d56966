import '@fontsource-variable/inter/wght.css';
import 'dockview-react/dist/styles/dockview.css';
import './theme.css';
import './controls/controls.css';
import './app/app.css';
import { startTransition } from 'react';
import { createRoot } from 'react-dom/client';
import { listenForCommands } from './app/commands.ts';
import { Dock } from './app/dock.tsx';
import { DropTarget } from './app/drop-target.tsx';
import { engine, openFirstFile } from './app/engine.ts';
import { StatusBar } from './app/status-bar.tsx';
import { showError, useSettings } from './app/store.ts';
import { TitleBar } from './app/title-bar.tsx';
import { keepResults } from './compare/runs.ts';
import { keepSides } from './compare/sides.ts';
import { Questions } from './controls/ask.tsx';
import { keepCapturing } from './debug/capturing.ts';
import { Palette } from './palette/palette.tsx';
import { Picker } from './picker/picker.tsx';
import { keepTrackOfAssets, reloadChangedAssets } from './project/assets.ts';
import { keepAutosaving } from './project/autosave.ts';
import { Bars } from './project/bars.tsx';
import { watchDisk } from './project/disk.ts';
import { findUnsavedWork } from './project/recovery.ts';
import { askBeforeClosing } from './project/save.ts';
import { listenForRequests } from './settings/commands.ts';
import { DeskDialogs } from './settings/dialogs.tsx';
import { keepLogging } from './settings/log.ts';
import { rememberRecentFiles, rememberSettings } from './settings/remember.ts';
import { Differences } from './variants/differences.tsx';

function applyTheme(): void {
  document.documentElement.style.colorScheme = useSettings.getState().theme;
}
keepLogging();
await rememberSettings();
applyTheme();
useSettings.subscribe(applyTheme);

const app = (
  <DropTarget>
    <TitleBar />
    <Bars />
    <Dock />
    <StatusBar />
    <Picker />
    <Palette />
    <Differences />
    <DeskDialogs />
    <Questions />
  </DropTarget>
);
// In slices, so that the page is never held up for long.
startTransition(() => createRoot(document.getElementById('root') as HTMLElement).render(app));
listenForCommands();
keepCapturing();
keepSides();
keepResults();
listenForRequests();
keepAutosaving();
keepTrackOfAssets();
rememberRecentFiles();
askBeforeClosing();
findUnsavedWork().catch(showError);
watchDisk(async () => reloadChangedAssets(await engine)).catch(showError);
openFirstFile().catch(showError);
