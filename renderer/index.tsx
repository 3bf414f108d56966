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
import { Picker } from './picker/picker.tsx';

function applyTheme(): void {
  document.documentElement.style.colorScheme = useSettings.getState().theme;
}
applyTheme();
useSettings.subscribe(applyTheme);

createRoot(document.getElementById('root') as HTMLElement).render(
  <DropTarget>
    <TitleBar />
    <Dock />
    <StatusBar />
    <Picker />
  </DropTarget>,
);
listenForCommands();
openFirstFile().catch(showError);
