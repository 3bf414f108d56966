import { parentPort, workerData } from 'node:worker_threads';
import { type BuildJob, workOn } from '../../../engine/accel/build-job.ts';

workOn(workerData as BuildJob);
parentPort?.postMessage('done');
