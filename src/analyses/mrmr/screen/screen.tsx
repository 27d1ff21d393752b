import type { ReactElement } from 'react';
import { ScopeField } from '../../../app/controls/scope-field';
import { Field, Q_STOPS } from '../../../app/controls/setting-fields';
import { MethodScreen } from '../../../app/screens/analysis/analysis-screen';
import { MrmrResults } from './results';

export function MrmrSettings({ group }: { group: 'mrmr' | 'compare' }): ReactElement {
  return (
    <>
      <ScopeField methods={[group]} />
      <Field group={group} name="ranking" />
      <Field group={group} name="maxGenes" />
      <Field group={group} name="stateCut" />
      <Field group={group} name="distance" />
      <Field group={group} name="seed" />
    </>
  );
}

export function MrmrCutoffs({ group }: { group: 'mrmr' | 'compare' }): ReactElement {
  return (
    <>
      <Field group={group} name="accuracy" stops={{ step: 0.01, min: 0.5 }} />
      <Field group={group} name="fdr" stops={Q_STOPS} />
    </>
  );
}

export function MrmrScreen(): ReactElement {
  return (
    <MethodScreen
      name="mrmr"
      title="mRMR.eQTL"
      about={
        <>
          <h2>Which genes does a variant drive, in whatever shape?</h2>
          <p>
            For each variant, all genes are ranked by how much they say about its genotype, less what they repeat of
            each other. Genes are then added one at a time until the genotype is predicted best (Huang and Cai, 2013).
            No straight line is assumed.
          </p>
          <p>
            Genes picked from thousands predict a genotype well even in pure noise. So a chosen gene is only a{' '}
            <strong>candidate</strong>. It is <strong>supported</strong> when its own ANOVA with the variant is
            significant too. Afterwards the whole run is repeated on shuffled samples.
          </p>
        </>
      }
      settings={<MrmrSettings group="mrmr" />}
      cutoffs={<MrmrCutoffs group="mrmr" />}
      results={(run) => <MrmrResults run={run} />}
    />
  );
}
