import type { ReactElement } from 'react';
import { Chance } from '../../../app/results/chance';
import { MediationDetail, mediatorGroup, mediatorRow, scanGroup } from '../../../app/results/mediation';
import { DetailHeading, NothingFor } from '../../../app/results/people';
import { screenFor, type ShownOf } from '../../../app/results/shown';
import { mediationText } from '../../../engine/mediation/report';
import { variantId } from '../../../study/genome/catalog';
import { locusText, mediate } from '../definition';

function MediateResults({ shown }: { shown: ShownOf<typeof mediate> }): ReactElement {
  const { catalog, result, picked } = shown;
  const [[variant], view] = [result.loci.variant, { shown, locus: 0 }];
  const isOfAnother =
    picked.absent !== undefined || (picked.gene < 0 && picked.variant >= 0 && picked.variant !== variant);
  const gene = picked.gene < 0 ? result.mediation.genes.gene.at(mediatorRow(view) ?? Infinity) : picked.gene;
  return (
    <>
      <section className="headline">
        <h2>{locusText(catalog, result)}</h2>
        <p>{mediationText(catalog, result, 0)}</p>
        <Chance shown={shown} />
      </section>
      {isOfAnother ? (
        <NothingFor shown={shown}>
          This scan is of another locus. To try this one, enter it under Settings and run again.
        </NothingFor>
      ) : (
        <section className="stack detail" aria-label="Selection">
          <DetailHeading catalog={catalog} gene={gene} variant={variant}>
            Mediators at {variantId(catalog, variant)}
          </DetailHeading>
          <MediationDetail {...view} />
        </section>
      )}
    </>
  );
}

export const mediateScreen = screenFor(mediate, {
  about: (
    <>
      <p>
        A trans locus often acts through a gene that lies there. <strong>Mediation</strong> tries every gene in turn as
        a covariate, and shows how much of the locus’s LOD then goes.
      </p>
      <p>
        Name the target gene under Settings. Or open a gene’s page after a scan, and click “Find its mediators” beside a
        trans locus.
      </p>
    </>
  ),
  figures: { scan: (shown) => scanGroup({ shown, locus: 0 }), mediator: (shown) => mediatorGroup({ shown, locus: 0 }) },
  Results: MediateResults,
});
