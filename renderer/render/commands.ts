import { showPanel } from '../app/store.ts';
import { renderFrames, renderStill } from './job.ts';
import { keepSnapshot } from './shots.ts';

export const RENDER_COMMANDS = {
  'render-picture': () => renderStill(),
  'render-frames': () => renderFrames(),
  snapshot() {
    showPanel('render');
    return keepSnapshot();
  },
  'output-settings': () => showPanel('output'),
};
