/** The menus of both hosts. A `key` is pressed with Ctrl, or with Cmd on macOS. */
export const MENUS = [
  {
    label: 'File',
    items: [
      { id: 'open', label: 'Open…', key: 'O' },
      { id: 'reload', label: 'Reload from Disk', key: 'R' },
      { id: 'export-png', label: 'Export PNG…', key: 'E' },
    ],
  },
  {
    label: 'View',
    items: [
      { id: 'frame-all', label: 'Frame All' },
      { id: 'frame-selection', label: 'Frame Selection' },
      { id: 'scene-camera', label: 'Scene Camera' },
      { id: 'toggle-pause', label: 'Pause or Resume Rendering' },
      { id: 'toggle-theme', label: 'Switch Theme' },
    ],
  },
  {
    label: 'Workspace',
    items: [
      { id: 'workspace-scene', label: 'Scene', key: '1' },
      { id: 'workspace-pipeline', label: 'Pipeline', key: '2' },
      { id: 'workspace-debug', label: 'Debug', key: '3' },
      { id: 'workspace-compare', label: 'Compare', key: '4' },
      { id: 'reset-layout', label: 'Reset Layout' },
    ],
  },
] as const;

export type CommandId = (typeof MENUS)[number]['items'][number]['id'];
