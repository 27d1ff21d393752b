import { type Command, Option } from 'commander';
import { readFile } from '../formats/read';
import { ROLES, type Role } from '../formats/roles';
import { READ_SETTINGS } from '../formats/settings';
import { type StudyContents, mergeContents } from '../study/contents';
import { flagOf } from '../study/setting';
import { pathSource, sha256Of } from './files';
import { readSettings } from './options';
import type { ProgressBar } from './progress';

export interface InputRecord {
  role: Role;
  name: string;
  bytes: number;
  sha256: string;
}

export function addInputOptions(command: Command): Command {
  for (const [role, { help }] of Object.entries(ROLES)) {
    const option = new Option(`${flagOf(role)} <FILE...>`, help).helpGroup('Input files:');
    command.addOption(option.makeOptionMandatory(role === 'genotypes'));
  }
  return command;
}

export async function readInputs(
  command: Command,
  bar: ProgressBar,
): Promise<{ contents: StudyContents; inputs: InputRecord[] }> {
  const paths = command.opts<Partial<Record<Role, string[]>>>();
  const settings = readSettings(command, READ_SETTINGS);
  // Every file is found before any is read, so that a mistyped name costs no waiting.
  const files = await Promise.all(
    (Object.keys(ROLES) as Role[]).flatMap((role) =>
      (paths[role] ?? []).map(async (path) => ({ role, source: await pathSource(path) })),
    ),
  );
  const parts: Partial<StudyContents>[] = [];
  const inputs: InputRecord[] = [];
  for (const { role, source } of files) {
    const onShare = (share: number): void =>
      bar.show({ stage: `Reading ${ROLES[role].label.toLowerCase()}`, done: share, total: 1 });
    onShare(0);
    parts.push(await readFile(source, { role, settings, onShare }));
    inputs.push({ role, name: source.name, bytes: source.size, sha256: await sha256Of(source) });
  }
  return { contents: mergeContents(parts), inputs };
}
