import { parentPort } from 'node:worker_threads';
import { convertFile, type Job } from './convert-file';

parentPort?.on('message', async (job: Job) => parentPort?.postMessage(await convertFile(job)));
