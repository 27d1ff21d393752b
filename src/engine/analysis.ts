import type * as v from 'valibot';
import { remembered } from '../base/remembered';
import type { AnyValues, Setting, Settings, Values } from '../base/setting';
import type { Table } from '../base/table';
import type { AnyTask } from '../base/work';
import type { References } from '../formats/references/references';
import type { Interval } from '../formats/writing/bed';
import type { IndexedFile } from '../formats/writing/tabix';
import { shuffleCohort, shuffledTraits, type Cohort } from '../study/cohort';
import { ALL_CONTEXTS, TRAITS } from '../study/contexts/names';
import type { SetChoice } from '../study/contexts/sets';
import { AS_GENES, withSetName, type SetSummary } from '../study/contexts/summary';
import { onMarkers } from '../study/cross/markers';
import type { Catalog } from '../study/genome/catalog';
import type { ShardMembers } from '../study/genome/scope';
import type { Scope } from '../study/settings';
import type { Subject, WholeStudy } from '../study/study';
import { isOfTraits } from '../study/traits/set';
import type { Profile } from './association/profile';
import type { Density } from './joint/density';
import { shareEGenes } from './egenes/egenes';
import type { Forecast } from './running/forecast';
import type { GeneSection, TraitTrack } from './reporting/gene-findings';
import { ready } from './mixed/ready';
import type { Bounds } from './reporting/result-schema';
import type { Runner } from './running/runner';
import type { VariantSection } from './reporting/variant-findings';

/** A finished run at some cutoffs: all that its tables, counts and words are made from. */
export interface Outcome<Result = unknown, V = AnyValues> {
  catalog: Catalog;
  /** The study's own count, where the catalog may hold only the variants that the result mentions. */
  variantCount?: number;
  result: Result;
  /** The run's own settings, and the cutoffs as they are now. */
  values: V;
  references: References;
}

/** A study's genotypes, as far as they decide which analyses are usual. */
export type StudyKind = Density | 'dense cross' | 'on disk';

/** What an analysis says of itself, and of a result. */
interface Reporting<Result, V> {
  /** The command's name, and the key of its settings and its run in a project. */
  name: string;
  aliases?: string[];
  /** In the top bar. */
  label: string;
  /** Over its screen, and its chapter of the report. */
  title: string;
  /** Where a result has a more exact name than `title`. */
  titleFor?(result: Result): string;
  /** What it answers, in the user's words. */
  question: string;
  /** In the command's help. */
  description: string;
  /** The anchor of its section in docs/methods.md. */
  manual: string;
  /** Lists of analyses are in this order. The whole number is its group in the top bar. */
  place: number;
  /** The studies on which the explorer's main button runs it. */
  usualOn?: StudyKind[];
  /** The kind of file that its findings are held against. */
  reference?: keyof References;
  /** Throws if the findings could not be held against the references, before any work is done. */
  check?(catalog: Catalog, values: V, references: References): void;
  /** Every table that it may write. */
  tableNames: string[];
  tables(outcome: Outcome<Result, V>): Table[];
  /** For run.json. */
  counts(outcome: Outcome<Result, V>): Record<string, number>;
  /** The findings in a few plain sentences. */
  summary(outcome: Outcome<Result, V>): string;
  /** What the shuffled control found at the real run's thresholds, to follow "chance gives". */
  chance(outcome: Outcome<Result, V>, control: Result): string;
  /** Its paragraph of a paper's methods. A sentence that an earlier paragraph has too is said only there. */
  methodsText(outcome: Outcome<Result, V>): string;
  /** Only those that the methods text cites are listed. */
  citations: string[];
  /** Its significant loci, for a BED file. */
  intervals?(outcome: Outcome<Result, V>): Interval[];
  /** The trait that a locus figure draws above the eQTL, from the reference files alone. */
  traitTrack?(catalog: Catalog, references: References): TraitTrack | undefined;
  /** Its lines on a gene's page. */
  aboutGene?: GeneSection<Outcome<Result, V>>[];
  /** Its lines on a variant's page. */
  aboutVariant?: VariantSection<Outcome<Result, V>>[];
  /** What it can say of a variant's target genes from the reference files alone, a sentence for each thing. */
  aboutTargets?(catalog: Catalog, genes: number[], values: AnyValues, references: References): string[];
  /** How a gene's page should test the gene, to agree with this result. */
  profile?(outcome: Pick<Outcome<Result, V>, 'result' | 'values'>): Profile;
  /** The gene of its strongest finding. */
  leadingGene?(result: Result): number | undefined;
  /** Set where it tells a locus's variants apart best, on genotypes of one kind. `caveat` is for the other kind. */
  suits?: { genotypes: Density; caveat?: string };
  /** Set where it repeats a paper's simulation study. */
  replication?: { description: string; scores(outcome: Outcome<Result, V>): { method: string; aupr: number }[] };
}

/** A table too large to hold, which is made from the study when it is asked for. `option` is the command's switch. */
export interface Stream<V = AnyValues> extends Record<'name' | 'option' | 'label' | 'help', string> {
  format: Setting<string>;
  /** Throws if it could not be made from this study. */
  check(catalog: Catalog, values: V, format: string): void;
  make(subject: Subject, values: V, run: Runner, format?: string): IndexedFile;
  /** Joins the texts that the shards of one run wrote. */
  merge(catalog: Catalog, format: string, shards: AsyncIterable<string>[]): IndexedFile;
}

/** An analysis, as the command, the explorer and the library all see it. */
export interface Analysis<
  S extends Settings = Settings,
  C extends Settings = Settings,
  Result = unknown,
  Part = unknown,
> extends Reporting<Result, Values<S> & Values<C>> {
  /** Changing one of these takes a new run. */
  settings: S;
  /** These only choose among the findings of a finished run. */
  cutoffs: C;
  /** The analysis whose result it reads, where it makes none of its own. */
  needs?: Analysis;
  /** Where a command has several kinds of result: those besides the one that goes by its own name. */
  otherKinds?: Analysis<S, C, Result, Part>[];
  /** The name of the kind that these settings make. */
  kindFor?(settings: Values<S>): string;
  /** For one of the `otherKinds`: the name of its command. */
  command?: string;
  /** The settings that decide the kind, and so have no control on its screen. */
  fixed?: string[];
  /** Set for a kind that the top bar leaves out, since its command's screen leads to it. */
  isUnlisted?: boolean;
  /** Set where it takes all of a study's contexts at once, whichever phenotype set has been chosen. */
  takesAllContexts?: boolean;
  /** Set where it takes the traits beside the expression, and so never the traits alone while there is expression. */
  takesTraits?: boolean;
  /** Whether it tests a cross's positions, on their probabilities. Otherwise it takes the markers. */
  takesPositions?: { test(settings: Values<S>): boolean }['test'];
  /** The tasks of its own that a thread may be asked to do. */
  tasks: AnyTask[];
  /** A shard always has its own genes, whose nulls and loci need all their variants. It may have its own variants too. Absent if it is not cut into shards. */
  shardsBy?: keyof ShardMembers;
  scopeOf(catalog: Catalog, settings: Values<S>): Scope;
  /** Does the whole study, or its shard. A slow one may show what it has found so far, with a sentence on how far that is. */
  work(
    subject: Subject,
    values: Values<S> & Values<C>,
    run: Runner,
    soFar?: (part: Part, note: string) => void,
  ): Promise<Part>;
  stream?: Stream<Values<S> & Values<C>>;
  /** Times the stages that are its own, such as its fits, by a `timeTrial`. */
  trial?(subject: Subject, values: Values<S>, run: Runner, threads: number): Promise<Forecast['own']>;
  /** Its forecast for the single tests on one core, where they are not those of one scan of its scope. */
  secondsOfTests?(subject: Subject, values: Values<S>): number;
  /** Joins the parts of all the shards, in order, and does what needs them all, such as q. */
  finish(catalog: Catalog, parts: Part[], values: Values<S> & Values<C>): Result;
  /** The level up to which q is exact in a run with these values, if it is not always. */
  exactQ?(values: Values<C>): number;
  /** Whether a stored result was judged by a rule that has since been replaced. */
  isOutdated(result: Result): boolean;
  /** What to say of such a result, where the rule that was replaced is this analysis's own. */
  earlierRule?: string;
  /**
   * What a stored result must be. A field added after a release has to be optional, or come with a migration.
   * @internal The package's types must not need valibot.
   */
  resultSchema(bounds: Bounds): v.GenericSchema<unknown, Result>;
  /** Every column of a result that holds variants' numbers. */
  variantColumns(result: Result): Float64Array[];
}

export type OutcomeOf<A> =
  A extends Analysis<infer S, infer C, infer Result, infer _Part> ? Outcome<Result, Values<S> & Values<C>> : never;

/** An analysis that reads the result of the one that it `needs`. It takes that one's settings, and writes its tables too. */
export function followUp<S extends Settings, C extends Settings, Result, Part, Own extends Settings>({
  needs,
  ...own
}: { needs: Analysis<S, C, Result, Part>; cutoffs: Own } & NoInfer<
  Reporting<Result, Values<S> & Values<C> & Values<Own>>
>): Analysis<S, C & Own, Result, Part> {
  type Its = Outcome<Result, Values<S> & Values<C> & Values<Own>>;
  return {
    ...needs,
    aliases: undefined,
    usualOn: undefined,
    aboutGene: undefined,
    aboutVariant: undefined,
    stream: undefined,
    suits: undefined,
    replication: undefined,
    ...own,
    needs,
    cutoffs: { ...needs.cutoffs, ...own.cutoffs },
    tableNames: [...own.tableNames, ...needs.tableNames],
    tables: (outcome: Its) => [...own.tables(outcome), ...needs.tables(outcome)],
    counts: (outcome: Its) => ({ ...needs.counts(outcome), ...own.counts(outcome) }),
    methodsText: (outcome: Its) => `${own.methodsText(outcome)} ${needs.methodsText(outcome)}`,
    citations: [...needs.citations, ...own.citations],
  } as unknown as Analysis<S, C & Own, Result, Part>;
}

/** The analysis whose run this one shows: itself, or the one that it needs. */
export function methodOf(analysis: Analysis): Analysis {
  return analysis.needs ?? analysis;
}

/** The phenotype set that it needs, if it is not free to take any. */
export function setFor({ takesAllContexts, takesTraits }: Analysis, chosen: SetChoice): SetChoice | undefined {
  if (takesTraits && isOfTraits(chosen)) return { in: null, minus: null };
  return takesAllContexts ? { in: ALL_CONTEXTS, minus: null } : undefined;
}

/** The study as an analysis takes it with these settings. */
export function studyFor(analysis: Analysis, study: WholeStudy, settings: AnyValues): WholeStudy {
  return analysis.takesPositions?.(settings) ? study : onMarkers(study);
}

/** Its findings in words, with the phenotype set that they are of. */
export function summaryOf(analysis: Analysis, outcome: Outcome, set: SetSummary | undefined): string {
  const summary = analysis.summary(outcome);
  if (set?.name === TRAITS) return analysis.takesTraits ? summary : `${AS_GENES} ${summary}`;
  return set && !analysis.takesAllContexts ? `${withSetName('Phenotype set', set)}. ${summary}` : summary;
}

export function titleOf(analysis: Analysis, result?: unknown): string {
  return (result !== undefined && analysis.titleFor?.(result)) || analysis.title;
}

/** Its settings and its cutoffs. */
export function settingsOf({ settings, cutoffs }: Analysis): Settings {
  return { ...settings, ...cutoffs };
}

export async function runWhole<S extends Settings, C extends Settings, Result, Part>(
  analysis: Analysis<S, C, Result, Part>,
  { catalog, cohort }: Subject,
  values: Values<S> & Values<C>,
  run: Runner,
  soFar?: (result: Result, note: string) => void,
): Promise<Result> {
  const finish = (part: Part): Result => analysis.finish(catalog, [part], values);
  const subject = await ready({ catalog, cohort }, run);
  shareEGenes(cohort, subject.cohort);
  return finish(await analysis.work(subject, values, run, soFar && ((part, note) => soFar(finish(part), note))));
}

const controlCohort = remembered((cohort: Cohort, seed: number): Cohort => {
  const { relatedness } = cohort;
  // The contexts' residuals cannot be shuffled alike, since each has other individuals.
  return relatedness && cohort.setName !== ALL_CONTEXTS
    ? { ...cohort, relatedness: { ...relatedness, shuffleSeed: seed }, traits: shuffledTraits(cohort, seed) }
    : shuffleCohort(cohort, seed);
});

/** What a run's control is made from: its samples, or under a mixed model its residuals, shuffled with its own seed. */
export function controlOf(subject: Subject, { seed }: AnyValues): Subject {
  return { ...subject, cohort: controlCohort(subject.cohort, seed as number) };
}

export function chanceText(analysis: Analysis, outcome: Outcome, control: unknown): string {
  return `With the samples shuffled, chance gives ${analysis.chance(outcome, control)}.`;
}
