import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import type { DatabaseWorkerData } from './index';
import { openPglite } from './open-pglite';
import { WireFront } from './wire-front';

if (!parentPort) throw new Error('The embedded database runs only as a worker thread.');

const { dataDir, socketPath }: DatabaseWorkerData = workerData;
const db = await openPglite(dataDir);
const front = new WireFront(db);
await front.listen(socketPath);
parentPort.postMessage('ready');

await once(parentPort, 'message');
await front.close();
await db.close();
parentPort.postMessage('stopped');
