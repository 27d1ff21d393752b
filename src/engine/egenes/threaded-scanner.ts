import type { Task } from '../../base/work';
import { joinColumns } from '../../numerics/matrices/columns';
import { indices, pick } from '../../numerics/arrays/indices';
import { commonRuns, type Runs } from '../../numerics/arrays/runs';
import type { Site } from '../../study/block';
import { chromosomeOf, firstLocus } from '../../study/genome/catalog';
import { FOUND_FIELDS, type FoundTests } from '../association/search';
import { neighbours, unitBuffers, unitsOf } from '../association/units';
import { sweeperFor } from '../association/sweeper';
import type { Runner } from '../running/runner';
import type { Effect } from './effects';
import type { GenePlan, GeneRequest } from './plan';
import type { GeneGiven, GeneScan, GivenLead, Scanner } from './scanner';
import { genesUnitReader, UnitScanner, type GenesUnit } from './unit-scanner';

/** Genes in a unit, where each is held at founders' haplotypes, and so has a vector for every founder. */
const MOST_GIVEN_FOUNDERS = 160;

export const geneScansTask: Task<
  GeneRequest,
  GenesUnit & { items: GeneScan[] },
  { best: FoundTests; kept: FoundTests[] }
> = {
  name: 'gene-scans',
  unitBuffers,
  open(request, borrow) {
    const sweeper = sweeperFor(request, borrow);
    return async (unit) => {
      const kept: FoundTests[] = [];
      return {
        best: await new UnitScanner(unit, sweeper, request).scan(unit.items, '', (tests) => kept.push(tests)),
        kept,
      };
    };
  },
};

export const effectsTask: Task<GeneRequest, GenesUnit & { items: GivenLead[] }, Effect[]> = {
  name: 'effects',
  unitBuffers,
  open(request, borrow) {
    const sweeper = sweeperFor(request, borrow);
    return (unit) => new UnitScanner(unit, sweeper, request).effects(unit.items);
  },
};

/** Spreads each question over the threads, so that a gene's scope can be of any size. */
export function threadedScanner(plan: GenePlan, run: Runner): Scanner {
  const { catalog, cohort } = plan.subject;
  const read = genesUnitReader(plan);
  const chromosomes = new Map<number, Runs>();

  const genotypesOf = ({ gene, given }: GeneGiven): Promise<Site[]> =>
    Promise.all(given.map((variant) => plan.givenGenotypes(gene, variant)));

  /** `take` hears the places in `all` of a unit's items. */
  async function runOver<Item extends GeneGiven & Pick<GivenLead, 'partners'>, Part>(
    task: Task<GeneRequest, GenesUnit & { items: Item[] }, Part>,
    stage: string,
    all: Item[],
    scopeOf: (item: Item) => Runs,
    take: (part: Part, places: number[], index: number) => void,
  ): Promise<void> {
    const most =
      cohort.genotypes.founders && all.some(({ given }) => given.length > 0) ? MOST_GIVEN_FOUNDERS : undefined;
    const units = unitsOf(neighbours(cohort, indices(all.length), (place) => scopeOf(all[place]), most));
    const withGenotypes = async (item: Item): Promise<Item> => ({
      ...item,
      chromosomes: item.given.map((variant) => chromosomeOf(catalog.variants, variant)),
      genotypes: await genotypesOf({ gene: item.gene, given: [...item.given, ...(item.partners ?? [])] }),
    });
    async function unit(index: number): Promise<GenesUnit & { items: Item[] }> {
      const items = pick(all, units[index].items);
      const genes = [...new Set(items.map(({ gene }) => gene))];
      return { ...(await read(units[index].variants, genes)), items: await Promise.all(items.map(withGenotypes)) };
    }
    if (units.length === 0) return;
    await run(task, {
      stage,
      shared: plan.request,
      count: units.length,
      unit,
      take: (part, index) => take(part, units[index].items, index),
    });
  }

  return {
    async scan(scans, stage, keep) {
      const best: FoundTests[] = [];
      function scopeOf({ gene, within, measuresLd }: GeneScan): Runs {
        const scope = (measuresLd && plan.cisOf(gene)) || plan.scopeOf(gene);
        return within ? commonRuns(scope, within) : scope;
      }
      await runOver(geneScansTask, stage, scans, scopeOf, (part, places, index) => {
        const renumbered = (tests: FoundTests): FoundTests => ({ ...tests, gene: tests.gene.map((i) => places[i]) });
        best[index] = renumbered(part.best);
        for (const tests of part.kept) keep?.(renumbered(tests));
      });
      return joinColumns(FOUND_FIELDS, best);
    },
    async effects(leads) {
      const effects: Effect[] = [];
      const scopeOf = ({ variant }: GivenLead): Runs => Int32Array.of(variant, variant + 1);
      await runOver(effectsTask, 'Measuring effects', leads, scopeOf, (part, places) =>
        part.forEach((effect, i) => (effects[places[i]] = effect)),
      );
      return effects;
    },
    genotypesOf,
    widened: (stretch) => plan.widened(stretch),
    placeOf: (variant) => firstLocus(catalog.variants, variant),
    variantsOn(chromosome) {
      const runs = chromosomes.get(chromosome) ?? plan.index().runsNear({ chromosome, start: 0, end: 0 }, Infinity);
      chromosomes.set(chromosome, runs);
      return runs;
    },
  };
}
