import '@fontsource-variable/inter/wght.css';
import 'dockview-react/dist/styles/dockview.css';
import './theme.css';
import './controls/controls.css';
import './app/app.css';
import { createRoot } from 'react-dom/client';
import { listenForCommands } from './app/commands.ts';
import { Dock } from './app/dock.tsx';
import { DropTarget } from './app/drop-target.tsx';
import { openFirstFile } from './app/engine.ts';
import { StatusBar } from './app/status-bar.tsx';
import { showError, useSettings } from './app/store.ts';
import { TitleBar } from './app/title-bar.tsx';
import { keepResults } from './compare/runs.ts';
import { keepSides } from './compare/sides.ts';
import { Questions } from './controls/ask.tsx';
import { keepCapturing } from './debug/capturing.ts';
import { Palette } from './palette/palette.tsx';
import { Picker } from './picker/picker.tsx';
import { Conflicts } from './project/conflicts.tsx';
import { watchDisk } from './project/disk.ts';
import { askBeforeClosing } from './project/save.ts';
import { Differences } from './variants/differences.tsx';

function applyTheme(): void {
  document.documentElement.style.colorScheme = useSettings.getState().theme;
}
applyTheme();
useSettings.subscribe(applyTheme);

createRoot(document.getElementById('root') as HTMLElement).render(
  <DropTarget>
    <TitleBar />
    <Conflicts />
    <Dock />
    <StatusBar />
    <Picker />
    <Palette />
    <Differences />
    <Questions />
  </DropTarget>,
);
listenForCommands();
keepCapturing();
keepSides();
keepResults();
askBeforeClosing();
watchDisk().catch(showError);
openFirstFile().catch(showError);
