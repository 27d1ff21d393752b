import { commandOf } from '../../../analyses';
import { flagOf, type AnyValues } from '../../../base/setting';
import { optionsFor, quote } from '../../../base/shell';
import { settingsOf, type Analysis } from '../../../engine/analysis';
import { GWAS_SETTINGS } from '../../../formats/references/gwas/settings';
import { REFERENCE_SETTINGS } from '../../../formats/references/references';
import { CONTEXT_ROLES, type InputRecord } from '../../../formats/roles';
import type { ReferenceFile } from '../../../project/project';
import { fileNameOfSet } from '../../../study/contexts/summary';
import { STUDY_SETTINGS } from '../../../study/settings';
import type { Study } from '../../../study/study';

function optionFor({ role, name, context }: InputRecord): string {
  const [key] = Object.entries(CONTEXT_ROLES).find(([, own]) => own.role === role && context !== undefined) ?? [];
  const file = name.replace(/^-/, './-');
  return key ? `${flagOf(key)}=${quote(`${context}=${file}`)}` : `${flagOf(role)} ${quote(file)}`;
}

/** Where an archive has a run's files, and where its command writes them. */
export function folderOf({ name }: Analysis, { set }: Study): string {
  return [...new Set([name, fileNameOfSet(set)])].filter(Boolean).join('-');
}

/** The command that repeats a run, in the folder that holds its inputs. */
export function commandLine(
  analysis: Analysis,
  study: Study,
  values: AnyValues,
  referenceFiles: ReferenceFile[],
): string {
  const [{ reference, takesAllContexts }, command] = [analysis, commandOf(analysis)];
  const inputs = [
    ...study.inputs.filter(({ role }) => role !== 'companion'),
    ...referenceFiles.filter(({ role }) => role === reference),
  ];
  const namedColumns = referenceFiles.find(({ role }) => role === reference)?.references.gwas?.[0]?.namedColumns;
  const words = [
    `alteqtl ${command.name}`,
    ...inputs.map(optionFor),
    ...optionsFor(REFERENCE_SETTINGS, {
      interactionsAs: referenceFiles.find(({ role, shape }) => role === reference && shape)?.shape ?? null,
    }),
    ...optionsFor(GWAS_SETTINGS, { gwasColumns: GWAS_SETTINGS.gwasColumns.parse(namedColumns ?? '') }),
    ...optionsFor(STUDY_SETTINGS, takesAllContexts ? { ...study.settings, in: null } : study.settings),
    ...optionsFor(settingsOf(command), values),
    `--out ${quote(folderOf(analysis, study))}`,
  ];
  const simulate = study.simulated ? `alteqtl simulate ${quote(study.simulated)} --out .\n` : '';
  return simulate + words.join(' \\\n  ');
}
