import { type BuildJob, workOn } from '../../engine/accel/build-job.ts';

self.onmessage = ({ data }: MessageEvent<BuildJob>) => {
  workOn(data);
  self.postMessage('done');
};
