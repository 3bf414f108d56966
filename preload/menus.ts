/** The menus of both hosts. A `key` is pressed with Ctrl, or with Cmd on macOS. */
export const MENUS = [
  {
    label: 'File',
    items: [
      { id: 'new', label: 'New Scene' },
      { id: 'open', label: 'Open…', key: 'O' },
      { id: 'save', label: 'Save', key: 'S' },
      { id: 'save-as', label: 'Save As…', key: 'Shift+S' },
      { id: 'reload', label: 'Reload from Disk', key: 'R' },
      { id: 'export-png', label: 'Export PNG…', key: 'E' },
    ],
  },
  {
    label: 'Edit',
    items: [
      { id: 'undo', label: 'Undo', key: 'Z' },
      { id: 'redo', label: 'Redo', key: 'Shift+Z' },
      { id: 'fork-variant', label: 'Fork Variant…' },
      { id: 'rename-variant', label: 'Rename Variant…' },
      { id: 'delete-variant', label: 'Delete Variant' },
    ],
  },
  {
    label: 'View',
    items: [
      { id: 'palette', label: 'Command Palette…', key: 'K' },
      { id: 'diff-variants', label: 'Differences Between Variants…' },
      { id: 'frame-all', label: 'Frame All' },
      { id: 'frame-selection', label: 'Frame Selection' },
      { id: 'scene-camera', label: 'Scene Camera' },
      { id: 'pin', label: 'Pin the Picture…' },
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
