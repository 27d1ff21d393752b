import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { taskHost } from '../engine/threads/task-host';

if (parentPort) expose(taskHost, nodeEndpoint(parentPort));
