import { fileError, type Source } from '../formats/source';
import { isProject } from './check';
import { pack, unpack } from './container';
import { PROJECT_VERSION } from '../formats/stored-header';
import type { Project } from './project';

export function writeProject(project: Project): Promise<Blob> {
  return pack('project', PROJECT_VERSION, project);
}

export async function readProject(source: Source): Promise<Project> {
  const project = await unpack(source, 'project', PROJECT_VERSION);
  if (!isProject(project)) throw fileError(source.name, 'is damaged, and cannot be opened.');
  return project;
}
