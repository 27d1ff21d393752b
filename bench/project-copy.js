// node bench/project-copy.js FROM TO: opens a project and saves it again, in a process whose memory can be measured.
import { writeFile } from 'node:fs/promises';
import { runnerImport } from 'vite';

const load = async (path) => (await runnerImport(path, { configFile: false })).module;
const { pathSource } = await load('./src/library/files.ts');
const { openProject, unpackProject, writeProject } = await load('./src/project/file.ts');

const [from, to] = process.argv.slice(2);
await writeFile(to, writeProject(openProject(from, await unpackProject(await pathSource(from)))));
