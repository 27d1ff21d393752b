// Expression PCs absorb a trans hotspot and hand it to unrelated genes. So where a study is adjusted for PCs that were
// computed from its own expression, its cis variants are judged with them, and the rest without.
import { joinByGene, takeRows, type Columns } from '../../numerics/matrices/columns';
import { indicesWhere, positionIn } from '../../numerics/arrays/indices';
import { withBasis } from '../../study/cohort';
import type { Subject } from '../../study/study';
import { withContrastBasis } from '../association/by-covariate';
import { ready } from '../mixed/ready';
import { FOUNDER_FIELDS } from '../reporting/founder-effects';
import type { Runner } from '../running/runner';
import { LOCUS_FIELDS } from './locus-models';
import { GENE_FIELDS, LEAD_FIELDS, logGenePFrom, type EGenesPart } from './stepwise';
import { StrongGatherer, strongTable } from './strong';

/** The same study, if it has no such PCs. */
export async function withoutPcs(subject: Subject, run: Runner): Promise<Subject> {
  const basis = subject.cohort.adjustment.withoutPcs;
  if (basis && subject.cohort.contrast) return withContrastBasis(subject, basis, run);
  return basis ? ready({ ...subject, cohort: withBasis(subject.cohort, basis) }, run) : subject;
}

function outsideCis<Name extends string>(table: Columns<Name | 'isCis'>): Columns<Name | 'isCis'> {
  return takeRows(
    table,
    indicesWhere(table.isCis.length, (row) => table.isCis[row] === 0),
  );
}

/** `near` is of the genes' cis variants alone, and of genes with no position. `whole` is of the genes that have trans variants. */
export function joinFamilies(near: EGenesPart, whole: EGenesPart): EGenesPart {
  const onlyNear = indicesWhere(
    near.genes.gene.length,
    (row) => positionIn(whole.genes.gene, near.genes.gene[row]) < 0,
  );
  const ofNear = (name: 'logCisP' | 'cisPower' | 'cisTests'): Float64Array =>
    whole.genes.gene.map((gene) => near.genes[name][positionIn(near.genes.gene, gene)] ?? NaN);
  const logCisP = ofNear('logCisP');
  const logGeneP = logCisP.map((own, row) => logGenePFrom(own, whole.genes.logTransP[row]));
  const both = { ...whole.genes, logCisP, logGeneP, cisPower: ofNear('cisPower'), cisTests: ofNear('cisTests') };
  const strong = new StrongGatherer();
  strong.add(strongTable([near]));
  strong.add(outsideCis(strongTable([whole])));
  return {
    genes: joinByGene(GENE_FIELDS, [takeRows(near.genes, onlyNear), both]),
    leads: joinByGene(LEAD_FIELDS, [near.leads, outsideCis(whole.leads)]),
    loci: joinByGene(LOCUS_FIELDS, [near.loci, outsideCis(whole.loci)]),
    founders: joinByGene(FOUNDER_FIELDS, [near.founders, outsideCis(whole.founders)]),
    strong: strong.finish(),
    transLacksPcs: true,
  };
}
