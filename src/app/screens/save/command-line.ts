import { flagOf, type AnyValues, type Settings } from '../../../base/setting';
import { settingsOf, type Analysis } from '../../../engine/analysis';
import { REFERENCE_SETTINGS } from '../../../formats/references/references';
import type { ReferenceFile } from '../../../project/project';
import { STUDY_SETTINGS } from '../../../study/settings';
import type { Study } from '../../../study/study';

/** For a POSIX shell. Inside single quotes, only a single quote means anything. */
function quote(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

function options(settings: Settings, values: AnyValues): string[] {
  return Object.entries(settings).flatMap(([key, setting]) => {
    const text = setting.format(values[key]);
    if (text === setting.format(setting.default)) return [];
    return setting.placeholder ? `${flagOf(key)} ${quote(text)}` : flagOf(key);
  });
}

/** The command that repeats a run, in the folder that holds its inputs. */
export function commandLine(
  analysis: Analysis,
  study: Study,
  values: AnyValues,
  referenceFiles: ReferenceFile[],
): string {
  const { name, reference } = analysis;
  const inputs = [
    ...study.inputs.filter(({ role }) => role !== 'companion'),
    ...referenceFiles.filter(({ role }) => role === reference),
  ];
  const words = [
    `alteqtl ${name}`,
    ...inputs.map(({ role, name: file }) => `${flagOf(role)} ${quote(file.replace(/^-/, './-'))}`),
    ...options(REFERENCE_SETTINGS, {
      interactionsAs: referenceFiles.find(({ role, shape }) => role === reference && shape)?.shape ?? null,
    }),
    ...options(STUDY_SETTINGS, study.settings),
    ...options(settingsOf(analysis), values),
    `--out ${name}`,
  ];
  const simulate = study.simulated ? `alteqtl simulate ${quote(study.simulated)} --out .\n` : '';
  return simulate + words.join(' \\\n  ');
}
