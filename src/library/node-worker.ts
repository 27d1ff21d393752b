import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { TASKS } from '../analyses';
import { taskHost } from '../engine/threads/task-host';

if (parentPort) expose(taskHost(TASKS), nodeEndpoint(parentPort));
