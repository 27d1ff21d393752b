import { commandOf } from '../../../analyses';
import { flagOf, type AnyValues } from '../../../base/setting';
import { optionsFor, quote } from '../../../base/shell';
import { settingsOf, type Analysis } from '../../../engine/analysis';
import { GWAS_SETTINGS } from '../../../formats/references/gwas/settings';
import { REFERENCE_SETTINGS } from '../../../formats/references/references';
import type { ReferenceFile } from '../../../project/project';
import { STUDY_SETTINGS } from '../../../study/settings';
import type { Study } from '../../../study/study';

/** The command that repeats a run, in the folder that holds its inputs. */
export function commandLine(
  analysis: Analysis,
  study: Study,
  values: AnyValues,
  referenceFiles: ReferenceFile[],
): string {
  const [{ name, reference }, command] = [analysis, commandOf(analysis)];
  const inputs = [
    ...study.inputs.filter(({ role }) => role !== 'companion'),
    ...referenceFiles.filter(({ role }) => role === reference),
  ];
  const namedColumns = referenceFiles.find(({ role }) => role === reference)?.references.gwas?.[0]?.namedColumns;
  const words = [
    `alteqtl ${command.name}`,
    ...inputs.map(({ role, name: file }) => `${flagOf(role)} ${quote(file.replace(/^-/, './-'))}`),
    ...optionsFor(REFERENCE_SETTINGS, {
      interactionsAs: referenceFiles.find(({ role, shape }) => role === reference && shape)?.shape ?? null,
    }),
    ...optionsFor(GWAS_SETTINGS, { gwasColumns: GWAS_SETTINGS.gwasColumns.parse(namedColumns ?? '') }),
    ...optionsFor(STUDY_SETTINGS, study.settings),
    ...optionsFor(settingsOf(command), values),
    `--out ${name}`,
  ];
  const simulate = study.simulated ? `alteqtl simulate ${quote(study.simulated)} --out .\n` : '';
  return simulate + words.join(' \\\n  ');
}
