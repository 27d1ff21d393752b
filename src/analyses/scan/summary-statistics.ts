// Every test in scope, in order of position. They are made again, a few variants at a time, so none piles up.
import { InputError } from '../../base/input-error';
import { UNIT_SIZE, unitReader } from '../../engine/association/units';
import { ready } from '../../engine/mixed/ready';
import type { Runner } from '../../engine/running/runner';
import { streamed } from '../../engine/running/streamed';
import { codingOf } from '../../formats/variants/coding';
import { indexedFile, type IndexedFile, type IndexedPart } from '../../formats/writing/tabix';
import { evenlySpaced, indicesWhere, positionIn, union } from '../../numerics/arrays/indices';
import { textAt } from '../../numerics/arrays/texts';
import { sampleCount, type Cohort } from '../../study/cohort';
import { chromosomeOf, firstLocus, otherAlleleOf, type Catalog, type Locus } from '../../study/genome/catalog';
import { scanScope, ScopeMap } from '../../study/genome/scope';
import type { Subject } from '../../study/study';
import { subjectToScan } from './run';
import type { ScanSettings } from './settings';
import { SUMMARY_LAYOUTS } from './summary-layouts';
import { summaryTask, type SummaryUnit } from './summary-task';

/** A test takes 40 bytes while its unit is at work, and about 25 once it is compressed. */
const IN_A_UNIT = { tests: 400_000, variants: 1000 };
const VARIANTS_FOR_CODING = 1000;

type GenesOf = (variant: number) => Int32Array;

function genesInScope({ catalog, shard }: Subject, chosen: ScanSettings['scope']): GenesOf {
  const [scope, genes] = [scanScope(catalog, chosen), shard?.genes];
  const scopeMap = new ScopeMap(catalog, scope, { genes });
  if (!genes || scope === 'all') return (variant) => scopeMap.genesOf(variant);
  return (variant) => scopeMap.genesOf(variant).filter((gene) => positionIn(genes, gene) >= 0);
}

/** Sorts variants that have a position into the order of the file. */
export function byPosition({ variants }: Catalog, placed: Int32Array): Int32Array {
  const { first, chromosome, start } = variants.loci;
  return placed.sort(
    (a, b) => chromosome[first[a]] - chromosome[first[b]] || start[first[a]] - start[first[b]] || a - b,
  );
}

/** Each unit has one mixed model at most. The cuts do not depend on the threads, so neither does the file. */
function cutIntoUnits(cohort: Cohort, order: Int32Array, testCounts: Int32Array): Int32Array[] {
  const most = Math.min(IN_A_UNIT.variants, UNIT_SIZE.calls / sampleCount(cohort));
  const models = cohort.relatedness?.groups;
  const units: Int32Array[] = [];
  for (let from = 0, to = 0; from < order.length; from = to) {
    for (let tests = 0; to < order.length && tests < IN_A_UNIT.tests && to - from < most; to++) {
      if (models?.[order[to]] !== models?.[order[from]]) break;
      tests += testCounts[order[to]];
    }
    units.push(order.subarray(from, to));
  }
  return units;
}

async function readUnit({ catalog, cohort }: Subject, variants: Int32Array, genesOf: GenesOf): Promise<SummaryUnit> {
  const { ids, alleles } = catalog.variants;
  const listed = Array.from(variants, (variant) => {
    const locus = firstLocus(catalog.variants, variant) as Locus;
    const names = [textAt(ids, variant), textAt(alleles, variant), otherAlleleOf(catalog.variants, variant)];
    return { variant, locus, chromosomeName: catalog.chromosomes[locus.chromosome], names, genes: genesOf(variant) };
  });
  const genes = union(listed.map((own) => own.genes));
  return {
    ...(await unitReader(cohort)(variants.toSorted(), genes)),
    listed,
    listedGenes: Array.from(genes, (gene) => ({
      id: catalog.genes.ids[gene],
      locus: firstLocus(catalog.genes, gene),
      strand: catalog.genes.strands?.[gene] ?? 0,
    })),
  };
}

export function checkSummary({ unit, variants }: Catalog, { model, interact }: ScanSettings, format: string): void {
  if (format === 'catalogue' && (model !== 'linear' || interact)) {
    throw new InputError(
      'The eQTL Catalogue’s columns describe a linear scan. For this kind of scan, take alteqtl’s own.',
    );
  }
  if (unit === 'cM' || variants.loci.start.length === 0) {
    throw new InputError(
      'Summary statistics are sorted by position, so the variants need positions in bases. For every test without them, keep p up to 1.',
    );
  }
}

async function* partsOf(
  study: Subject,
  settings: ScanSettings & { fdr: number },
  run: Runner,
  format: string,
): AsyncGenerator<IndexedPart> {
  checkSummary(study.catalog, settings, format);
  const { scope, model } = settings;
  const { subject } = await subjectToScan(await ready(study, run), settings, run);
  const { catalog, cohort } = subject;
  const genesOf = genesInScope(subject, scope);
  const testCounts = new Int32Array(catalog.variants.ids.length).map((_, variant) =>
    chromosomeOf(catalog.variants, variant) < 0 ? 0 : genesOf(variant).length,
  );
  const order = byPosition(
    catalog,
    indicesWhere(testCounts.length, (variant) => testCounts[variant] > 0),
  );
  const units = cutIntoUnits(cohort, order, testCounts);
  const coding = codingOf(
    await cohort.genotypes.read(evenlySpaced(order.length, VARIANTS_FOR_CODING).map((i) => order[i])),
    cohort.ploidy,
  );
  yield* streamed(run, summaryTask, {
    stage: 'Writing every test',
    shared: { byClass: model !== 'linear', coding, format },
    count: units.length,
    unit: (index) => readUnit(subject, units[index], genesOf),
  });
}

export function summaryStatistics(
  study: Subject,
  settings: ScanSettings & { fdr: number },
  run: Runner,
  format = 'alteqtl',
): IndexedFile {
  return indexedFile(SUMMARY_LAYOUTS[format], partsOf(study, settings, run, format));
}
