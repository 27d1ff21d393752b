import { analysisNamed, type AnalysisName } from '../../../analyses/index';
import { flagOf, type Settings } from '../../../base/setting';
import { GROUPS, type Loaded } from '../../../project/project';
import type { InputRecord } from '../../../formats/roles';

/** For a POSIX shell. Inside single quotes, only a single quote means anything. */
function quote(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

function options(settings: Settings, values: Record<string, unknown>): string[] {
  return Object.entries(settings).flatMap(([key, setting]) => {
    const text = setting.format(values[key]);
    if (text === setting.format(setting.default)) return [];
    return setting.placeholder ? `${flagOf(key)} ${quote(text)}` : flagOf(key);
  });
}

/** The command that repeats a run, in the folder that holds its inputs. */
export function commandLine(
  name: AnalysisName,
  loaded: Loaded,
  values: Record<string, unknown>,
  referenceFiles: InputRecord[],
): string {
  const { settings, cutoffs, reference } = analysisNamed(name);
  const inputs = [
    ...loaded.inputs.filter(({ role }) => role !== 'companion'),
    ...referenceFiles.filter(({ role }) => role === reference),
  ];
  const words = [
    `alteqtl ${name}`,
    ...inputs.map(({ role, name: file }) => `${flagOf(role)} ${quote(file.replace(/^-/, './-'))}`),
    ...options(GROUPS.study, loaded.settings),
    ...options({ ...settings, ...cutoffs }, values),
    `--out ${name}`,
  ];
  const simulate = loaded.simulated ? `alteqtl simulate ${quote(loaded.simulated)} --out .\n` : '';
  return simulate + words.join(' \\\n  ');
}
