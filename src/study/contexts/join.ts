// Pairs each context with the genotypes on its own. An individual is then known by its name among the genotypes.
import { InputError } from '../../base/input-error';
import { quoted, someOf } from '../../base/words';
import type { Matrix, StudyContents } from '../../formats/contents';
import { pick, union } from '../../numerics/arrays/indices';
import { byNames, covariatesFrom, pairExpression, sampleListOf, type Joining, type Phenotypes } from '../load/pair';
import { rePaired } from '../samples/repair';
import type { Context } from './context';
import { entriesFor, entriesForAll, refuseReservedNames } from './names';
import { ascendingOrder, shareCovariates, uniteGenes } from './unite';

/** In alphabetical order, so that no result depends on the order of the files or of a sheet's rows. */
export function contextNamesIn({ expression, covariates }: StudyContents): string[] {
  const names = [...new Set(expression.flatMap(({ context }) => context ?? []))].sort(
    new Intl.Collator('en', { numeric: true }).compare,
  );
  const unnamed = expression.find(({ context }) => context === undefined);
  if (unnamed && names.length > 0) {
    throw new InputError(
      `The other expression is of ${someOf(names)}, but ${unnamed.source} has no context. Name its context, or remove it.`,
    );
  }
  const stray = covariates.find(({ context }) => context !== undefined && !names.includes(context));
  if (stray) {
    throw new InputError(
      `The covariates in ${stray.source} are for the context ${quoted(stray.context ?? '')}, which has no expression.`,
    );
  }
  refuseReservedNames(names);
  return names;
}

export function joinContexts(names: string[], genotypes: Matrix, joining: Joining): Phenotypes {
  const { contents, settings } = joining;
  const within = <File extends { context?: string }>(files: File[], name?: string): File[] =>
    files.filter(({ context }) => context === name);
  const paired = names.map((name) => pairExpression(within(contents.expression, name), genotypes, joining));
  const byName = union(paired.map(({ inGenotypes }) => inGenotypes.toSorted())).sort(byNames(genotypes.samples));
  const samples = pick(genotypes.samples, byName);
  const individualAt = new Map(Array.from(byName, (column, individual) => [column, individual]));
  const { all, numbers } = uniteGenes(paired.map(({ expression }) => expression));
  const lists: Phenotypes['lists'] = [];
  const otherNames = [...samples];

  const own = paired.map(({ expression, inExpression, inGenotypes }, i): Context => {
    const name = names[i];
    const whose = rePaired(
      inGenotypes,
      pick(genotypes.samples, inGenotypes),
      entriesFor(name, settings.pairSamples),
    ).map((column) => individualAt.get(column) ?? -1);
    const [order, rows] = [ascendingOrder(whose), ascendingOrder(numbers[i])];
    const [individuals, columns] = [whose, inExpression].map((list) => order.map((sample) => list[sample]));
    const namings = [pick(expression.samples, columns), pick(genotypes.samples, pick(inGenotypes, order))];
    const joined = covariatesFrom(within(contents.covariates, name), [[expression, columns]], namings, joining);
    lists.push(sampleListOf(expression, columns), ...joined.lists);
    inGenotypes.forEach(
      (column, k) => (otherNames[individualAt.get(column) ?? 0] = expression.samples[inExpression[k]]),
    );
    return {
      name,
      individuals,
      genes: numbers[i].toSorted(),
      expression: { values: expression.values, rows, columns },
      quantity: expression.quantity,
      covariates: joined.covariates,
    };
  });

  const inGenotypes = rePaired(byName, samples, entriesForAll(names, settings.pairSamples));
  const ofAll = covariatesFrom(within(contents.covariates), [[genotypes, inGenotypes]], [samples, otherNames], joining);
  const { contexts, shared } = shareCovariates(
    own,
    samples.length,
    ofAll.covariates.map(({ name }) => name),
  );
  return {
    expression: all,
    inExpression: new Int32Array(0),
    samples,
    byName,
    inGenotypes,
    covariates: [...ofAll.covariates, ...shared],
    lists: [...lists, ...ofAll.lists],
    contexts,
  };
}
