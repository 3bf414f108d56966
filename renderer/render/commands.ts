import { showPanel } from '../app/store.ts';
import { renderFrames, renderStill } from './job.ts';
import { keepSnapshot } from './shots.ts';

export const RENDER_COMMANDS = {
  'render-picture': () => renderStill(),
  'render-frames': () => renderFrames(),
  async snapshot() {
    await keepSnapshot();
    showPanel('render');
  },
  'output-settings': () => showPanel('output'),
};
