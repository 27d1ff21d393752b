// Brings what a release stored up to the present version. Each step knows two versions' shapes and nothing of the
// types in memory, so it never changes. It need check nothing: what comes out is checked.
import Papa from 'papaparse';
import type { Stored } from './schema';

type Fields = Record<string, unknown>;

function mapFields(fields: unknown, convert: (value: Fields, name: string) => unknown): Fields {
  return Object.fromEntries(
    Object.entries(fields as Record<string, Fields>).map(([name, value]) => [name, convert(value, name)]),
  );
}

/** Version 1 held each setting as its value in memory. */
function settingText(value: unknown): string {
  if (value === null) return '';
  if (Array.isArray(value)) return Papa.unparse([value]);
  if (typeof value !== 'object') return String(value as string | number | boolean);
  const { chromosome, start, end, covariate, value: level } = value as Record<string, string | number>;
  if (covariate !== undefined) {
    return String(covariate).includes('=') ? `"${covariate}"=${level}` : `${covariate}=${level}`;
  }
  return end === Number.MAX_SAFE_INTEGER ? `${chromosome}` : `${chromosome}:${start}-${end}`;
}

type Table = Record<string, Float64Array>;

function filled(names: string, rows: number, value = NaN): Table {
  return Object.fromEntries(names.split(' ').map((name) => [name, new Float64Array(rows).fill(value)]));
}

/** Version 1 judged a finding by its own q, so that takes the place of what it says of its gene. */
function judgedByQ(table: unknown): Table {
  return { ...(table as Table), logGeneP: (table as Table).logQ };
}

const DESCRIPTION = 'start end beta se logP rSquared effect effectSe';

/** By analysis. Version 1 had no eGenes, and its results are marked by having none. */
const RESULTS_FROM_1: Record<string, (result: Fields) => Fields> = {
  lasso(result) {
    const pairs = judgedByQ(result.pairs);
    return {
      ...result,
      eGenes: null,
      marginal: null,
      copies: filled('gene variant copy', 0),
      pairs: { ...pairs, logP: pairs.logQ, ...filled('apart', pairs.logQ.length, 0) },
    };
  },
  mrmr: (result) => ({ ...result, eGenes: null, steps: judgedByQ(result.steps) }),
  scan: (result) => ({
    ...result,
    eGenes: null,
    units: null,
    tests: judgedByQ(result.tests),
    loci: filled(`gene size variant logGeneP ${DESCRIPTION}`, 0),
  }),
  sets(result) {
    const rows = (result.sets as Table).gene.length;
    const sets = {
      ...(result.sets as Table),
      ...filled('logGeneP', rows, Infinity),
      ...filled(`log10BayesFactor ${DESCRIPTION}`, rows),
    };
    return { ...result, eGenes: null, units: null, sets, others: filled('gene variant pip', 0) };
  },
  compare(result) {
    const strongOf = (settled: unknown): Table => {
      const { gene, variant, logQ } = (settled as Record<string, Table>).tests;
      return { gene, variant, logGeneP: logQ };
    };
    return {
      ...result,
      linearEGenes: null,
      mrmr: RESULTS_FROM_1.mrmr(result.mrmr as Fields),
      strong: { linear: strongOf(result.linear), anova: strongOf(result.classes) },
    };
  },
};

function fromVersion1({ head, records }: Stored): Stored {
  const changed: Stored['records'] = {};
  const withStudy = ({ loaded, ...rest }: Fields): Fields => {
    const { preparation, settings, ...study } = records[loaded as string] as Fields;
    changed[loaded as string] = { ...study, kept: preparation, settings: mapFields(settings, settingText) };
    return { ...rest, study: loaded };
  };
  const ofRun = (run: Fields): Fields => ({ ...withStudy(run), settings: mapFields(run.settings, settingText) });
  const { runs, jobs, settings } = head as Fields;
  for (const [name, { result, control }] of Object.entries(runs as Record<string, Partial<Record<string, string>>>)) {
    for (const key of [result, control]) {
      if (key !== undefined) changed[key] = RESULTS_FROM_1[name](records[key] as Fields);
    }
  }
  return {
    head: {
      ...withStudy(head as Fields),
      runs: mapFields(runs, ofRun),
      jobs: mapFields(jobs, ofRun),
      settings: mapFields(settings, (group) => mapFields(group, settingText)),
    },
    records: { ...records, ...changed },
  };
}

/**
 * Version 2 had one FDR for cis and trans. With no finding in the cis family and no gene in either, the later rule gives
 * the same tables. This goes through a result, however its analysis nests these.
 */
function pooled(value: unknown): unknown {
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  const { genes, leads, logGeneP, logGeneQ } = value as Fields;
  if (logGeneP instanceof Float64Array) {
    return {
      ...value,
      ...(logGeneQ ? filled('logCisP logTransP', logGeneP.length) : filled('isCis', logGeneP.length, 0)),
    };
  }
  return { ...mapFields(value, pooled), ...(genes && leads ? { isPooled: true } : {}) };
}

/** mRMR had no variance test, and no shapes. */
function mrmrFrom2(result: Fields): Fields {
  const steps = result.steps as Table;
  return {
    ...result,
    variance: null,
    steps: { ...steps, ...filled('meanShape logVarianceP isVarianceCis', steps.gene.length) },
  };
}

/** By analysis: what version 2 did not store. */
const RESULTS_FROM_2: Partial<Record<string, (result: Fields) => Fields>> = {
  coloc(result) {
    const windows = result.windows as Table;
    return { ...result, windows: { ...windows, ...filled('df2', windows.gene.length) } };
  },
  compare: (result) => ({ ...result, mrmr: mrmrFrom2(result.mrmr as Fields) }),
  epistasis(result) {
    const tests = result.tests as Table;
    return {
      ...result,
      doubt: { isSkewed: false },
      tests: { ...tests, ...filled('shareA shareB', tests.gene.length) },
    };
  },
  hotspots(result) {
    const counts = result.counts as Table;
    return {
      ...result,
      lacksPcs: false,
      isPooled: true,
      counts: { ...counts, ...filled('hotspot firstHotspot', counts.genes.length, -1) },
      shoulders: filled('hotspot gene variant logP effect', 0),
    };
  },
  lasso(result) {
    const pairs = result.pairs as Table;
    return { ...result, redundancy: null, pairs: { ...pairs, ...filled('relation', pairs.gene.length) } };
  },
  mrmr: mrmrFrom2,
};

/** Version 2 kept every kind of scan under the name `scan`. Each of its settings, its run and its job moves to its own kind. */
function withKindsOfScan(head: Fields): Fields {
  type Texts = Partial<Record<string, string>>;
  const nameOf = ({ model = 'linear', interact }: Texts = {}): string =>
    interact ? 'scan-interact' : model === 'linear' ? 'scan' : `scan-${model}`;
  const { runs, jobs, settings, view } = head as Record<'runs' | 'jobs', Record<string, { settings: Texts }>> & {
    settings: Record<string, Texts>;
    view: { screen: string; tabs: Texts };
  };
  const moved = ({ scan, ...others }: typeof runs): Fields =>
    scan ? { ...others, [nameOf(scan.settings)]: scan } : others;
  const shown = nameOf(runs.scan?.settings ?? jobs.scan?.settings ?? settings.scan);
  const ofKinds = [runs.scan?.settings, jobs.scan?.settings, settings.scan].filter(Boolean);
  return {
    ...head,
    runs: moved(runs),
    jobs: moved(jobs),
    settings: {
      ...settings,
      scan: { ...settings.scan, model: 'linear', interact: '' },
      // A result is shown at the cutoff that was last set.
      ...Object.fromEntries(
        ofKinds.map((own) => [nameOf(own), { ...own, ...(settings.scan?.fdr && { fdr: settings.scan.fdr }) }]),
      ),
    },
    view: {
      ...view,
      screen: view.screen === 'scan' ? shown : view.screen,
      tabs: { ...view.tabs, ...(view.tabs.scan && { [shown]: view.tabs.scan }) },
    },
  };
}

function fromVersion2({ head, records }: Stored): Stored {
  const changed = { ...records };
  const runs = (head as Fields).runs as Record<string, Partial<Record<string, string>>>;
  for (const [name, { result, control }] of Object.entries(runs)) {
    for (const key of [result, control]) {
      if (key === undefined) continue;
      const later = pooled(records[key]) as Fields;
      changed[key] = RESULTS_FROM_2[name]?.(later) ?? later;
    }
  }
  return { head: withKindsOfScan(head as Fields), records: changed };
}

/** The step from version n is at n − 1. */
const STEPS = [fromVersion1, fromVersion2];

export function migrate(version: number, stored: Stored): Stored {
  return STEPS.slice(version - 1).reduce((earlier, step) => step(earlier), stored);
}

/** A version 1 file was one tree. This lays it out as version 1 did in the browser, so that one step serves both. */
export function fromVersion1File(tree: unknown): Stored {
  const keys = new Map<unknown, string>();
  const records: Stored['records'] = {};
  function put(owner: unknown, record = owner): string {
    const key = keys.get(owner) ?? String(keys.size);
    keys.set(owner, key);
    records[key] = record;
    return key;
  }
  function putStudy(loaded: unknown): string {
    const { individuals, simulated, settings } = loaded as Fields;
    if (!individuals) return put(loaded);
    const { files, dataset, preparation } = individuals as Fields;
    return put(loaded, { simulated, settings, preparation, data: put(dataset, { files, dataset }) });
  }
  const { loaded, runs, referenceFiles, settings, view } = tree as Fields;
  const head = {
    loaded: putStudy(loaded),
    runs: mapFields(runs, (run) => ({
      ...run,
      loaded: putStudy(run.loaded),
      result: put(run.result),
      control: run.control && put(run.control),
    })),
    jobs: {},
    referenceFiles: (referenceFiles as unknown[]).map((file) => put(file)),
    settings,
    view,
  };
  return { head, records };
}
