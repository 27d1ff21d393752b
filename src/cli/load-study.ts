import { type Command, Option } from 'commander';
import { inspect, readFile } from '../formats/read';
import { type InputRecord, ROLES, type Role } from '../formats/roles';
import { READ_SETTINGS } from '../formats/settings';
import { type StudyContents, mergeContents } from '../study/contents';
import { flagOf } from '../study/setting';
import { pathSource, sha256Of } from './files';
import { readSettings } from './options';
import type { ProgressBar } from './progress';

export function addInputOptions(command: Command): Command {
  for (const [role, { help }] of Object.entries(ROLES)) {
    const option = new Option(`${flagOf(role)} <FILE...>`, help).helpGroup('Input files:');
    command.addOption(option);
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
  for (const { role: given, source } of files) {
    const { roles, needs } = given === 'genotypes' ? await inspect(source) : { roles: [given], needs: [] };
    const role = roles[0] === 'cross' && !paths.expression && given === 'genotypes' ? 'cross' : given;
    const companions = await Promise.all(needs.map(pathSource));
    const onShare = (share: number): void =>
      bar.show({ stage: `Reading ${ROLES[role].label.toLowerCase()}`, done: share, total: 1 });
    onShare(0);
    parts.push(await readFile(source, { role, settings, companions, onShare }));
    for (const file of [source, ...companions]) {
      inputs.push({
        role: file === source ? role : 'companion',
        name: file.name,
        bytes: file.size,
        sha256: await sha256Of(file),
      });
    }
  }
  return { contents: mergeContents(parts), inputs };
}
