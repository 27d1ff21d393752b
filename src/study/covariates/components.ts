import { InputError } from '../../base/input-error';
import { thousands } from '../../base/words';
import { readRow } from '../../numerics/matrix-view';
import { principalComponents, type PrincipalComponent } from '../../numerics/principal-components';
import type { Block } from '../block';
import { sampleCount } from '../cohort';
import { readExpression } from '../expression/read';

export const MOST_SAMPLES_FOR_COMPONENTS = 4000;

const MOST_FEATURES = 20_000;

/** The samples' leading components, from evenly spaced variants or genes. */
export function componentsOf(
  block: Omit<Block, 'adjustment' | 'scale'>,
  kind: 'genotypes' | 'expression',
  count: number,
): PrincipalComponent[] {
  if (count === 0) return [];
  const samples = sampleCount(block);
  if (samples > MOST_SAMPLES_FOR_COMPONENTS) {
    throw new InputError(
      `Principal components are computed for at most ${thousands(MOST_SAMPLES_FOR_COMPONENTS)} samples. Give them as covariates.`,
    );
  }
  const total = block[kind].rows.length;
  const used = Math.min(total, MOST_FEATURES);
  const read = (i: number): Float64Array => {
    const row = Math.floor((i * total) / used);
    return kind === 'expression' ? readExpression(block, row) : readRow(block.genotypes, row);
  };
  return principalComponents(samples, used, read, count);
}
