// A mediation scan (Chick and others, 2016): every gene in turn is a covariate at a locus of a trait, or of another gene.
import * as v from 'valibot';
import { chunks, indices, indicesWhere, pick, union } from '../../numerics/arrays/indices';
import { joinColumns, rowAt, rowsWithKey, takeRows, type Columns } from '../../numerics/matrices/columns';
import { sampleCount } from '../../study/cohort';
import type { Subject } from '../../study/study';
import { UNIT_SIZE, unitReader } from '../association/units';
import { withoutPcs } from '../egenes/without-pcs';
import { columnsSchema, type Bounds } from '../reporting/result-schema';
import { gather, type Runner } from '../running/runner';
import { DECISIVE, leastEqtlLod, lowersLod, marginOf, type Model } from './models';
import { callsTask, evidenceTask, FOUND_FIELDS, type Question } from './tasks';

/** Past this many rows in all, a locus keeps only its candidates and the genes that halve its LOD. */
export const MEDIATION_LIMIT = { rows: 2_000_000 };
const LOCI_IN_A_UNIT = 64;

/** `rank` is NaN for a gene with no eQTL at the locus. `isCalled` is 1 for one that is called causal. */
const GENE_FIELDS = [...FOUND_FIELDS, 'rank', 'isCalled'] as const;

export interface Mediation {
  /** By locus: its LOD in the individuals that have expression too, and their number. NaN where it was not scanned. */
  loci: Columns<'lod' | 'samples'>;
  /** By locus. Its candidates come first, in their rank, and then the other genes, from the largest drop in LOD. */
  genes: Columns<(typeof GENE_FIELDS)[number]>;
  /** Whether the other genes were left out, for the limit. */
  isCut: boolean;
}

/** @internal */
export function mediationSchema({ genes }: Bounds): v.GenericSchema<unknown, Mediation> {
  return v.object({
    loci: columnsSchema(['lod', 'samples']),
    genes: columnsSchema(GENE_FIELDS, { gene: genes }),
    isCut: v.boolean(),
  });
}

export function rowsAtLocus({ genes: { locus } }: Mediation, own: number): Int32Array {
  return rowsWithKey(locus, own);
}

/** Empty for a gene that is no candidate. */
export function bestModelOf({ genes }: Mediation, row: number): Model | 'undecided' | '' {
  if (Number.isNaN(genes.rank[row])) return '';
  if (genes.isCalled[row]) return 'causal';
  const bics = rowAt(genes, row);
  return (['reactive', 'independent'] as const).find((model) => marginOf(bics, model) >= DECISIVE) ?? 'undecided';
}

type Found = Columns<(typeof FOUND_FIELDS)[number]>;

function inOrder(found: Found, leastLod: number): Found {
  const { locus, gene, lod, lodGiven, eqtlLod, causal, reactive, independent } = found;
  const isCandidate = eqtlLod.map((own) => Number(own >= leastLod));
  const score = lod.map((own, row) =>
    isCandidate[row]
      ? marginOf({ causal: causal[row], reactive: reactive[row], independent: independent[row] })
      : own - lodGiven[row],
  );
  const order = indices(lod.length).sort(
    (a, b) => locus[a] - locus[b] || isCandidate[b] - isCandidate[a] || score[b] - score[a] || gene[a] - gene[b],
  );
  return takeRows(found, order);
}

/** A target is its transformed values in the subject's samples. `gene` is its number, if it is one of the genes. */
export type Asked = Pick<Question, 'locus' | 'variant'> & { target: Float64Array; gene?: number };

/** `asked` are some of so many loci. The subject must be `ready`. Expression PCs are left out, since they absorb a trans locus. */
export async function mediate(
  study: Subject,
  asked: Asked[],
  count: number,
  byClass: boolean,
  run: Runner,
): Promise<Mediation> {
  const { catalog, cohort } = await withoutPcs(study, run);
  const [all, read, leastLod] = [indices(catalog.genes.ids.length), unitReader(cohort), leastEqtlLod(catalog)];
  const isCut = asked.length * all.length > MEDIATION_LIMIT.rows;
  const ofGenes = chunks(all, Math.ceil(Math.min(UNIT_SIZE.genes, UNIT_SIZE.values / 8 / sampleCount(cohort))));
  // Under a mixed model, a unit carries the model of each of its variants.
  const units = chunks(indices(asked.length), cohort.relatedness ? 1 : LOCI_IN_A_UNIT).flatMap((numbers) => {
    const questions = pick(asked, numbers);
    const variants = union(questions.map(({ variant }) => Int32Array.of(variant)));
    return ofGenes.map((genes) => ({ questions, variants, genes }));
  });
  const targetGenes = new Map(asked.map(({ locus, gene }) => [locus, gene]));
  const parts: Found[] = [];
  await run(evidenceTask, {
    stage: 'Adjusting for each gene',
    shared: { byClass },
    count: units.length,
    unit: async (index) => ({
      ...(await read(units[index].variants, units[index].genes)),
      questions: units[index].questions,
    }),
    take(part, index) {
      const { locus, gene, lod, lodGiven, eqtlLod } = part;
      const isKept = (row: number): boolean =>
        gene[row] !== targetGenes.get(locus[row]) &&
        (!isCut || eqtlLod[row] >= leastLod || 2 * lodGiven[row] < lod[row]);
      parts[index] = takeRows(part, indicesWhere(gene.length, isKept));
    },
  });

  const found = inOrder(joinColumns(FOUND_FIELDS, parts), leastLod);
  const mediation: Mediation = {
    loci: { lod: new Float64Array(count).fill(NaN), samples: new Float64Array(count).fill(NaN) },
    genes: { ...found, rank: found.gene.map(() => NaN), isCalled: found.gene.map(() => 0) },
    isCut,
  };
  const candidates = asked.map(({ locus }) =>
    rowsAtLocus(mediation, locus).filter((row) => found.eqtlLod[row] >= leastLod),
  );
  const calls = await gather(run, callsTask, {
    stage: 'Comparing the models',
    shared: { byClass },
    count: asked.length,
    async unit(index) {
      const favoured = candidates[index].filter(
        (row) => marginOf(rowAt(found, row)) >= DECISIVE && lowersLod(rowAt(found, row)),
      );
      return {
        ...(await read(Int32Array.of(asked[index].variant), pick(found.gene, favoured))),
        questions: [{ ...asked[index], mediators: indices(favoured.length) }],
      };
    },
  });
  calls.forEach(({ lod, samples, genes }, index) => {
    [mediation.loci.lod[asked[index].locus], mediation.loci.samples[asked[index].locus]] = [lod, samples];
    candidates[index].forEach((row, place) => {
      mediation.genes.rank[row] = place + 1;
      mediation.genes.isCalled[row] = Number(genes.includes(found.gene[row]));
    });
  });
  return mediation;
}
