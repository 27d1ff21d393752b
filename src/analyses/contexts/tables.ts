import { numberColumn, type Column, type Table } from '../../base/table';
import type { EGenes } from '../../engine/egenes/egenes';
import {
  geneColumn,
  locationColumn,
  placeColumns,
  supportedColumn,
  symbolColumn,
  variantColumn,
} from '../../engine/reporting/columns';
import { founderEffectsAt, locusAlleleColumn } from '../../engine/reporting/founder-effects';
import { indices, indicesWhere, positionIn } from '../../numerics/arrays/indices';
import { rowsOfTests } from '../../numerics/mash/shrink';
import { takeRows, type Columns } from '../../numerics/matrices/columns';
import { variantId, type Catalog } from '../../study/genome/catalog';
import { findingsAt, sharingAt, type ContextsResult } from './finish';
import { scaleText } from './words';
import type { Tests } from './work';

/** With more contexts than this, a row of the loci has no room for each one's effect. */
const MOST_EFFECT_COLUMNS = 5;

const JOINT_HELP = 'The gene has an eQTL in some context, or in their mean.';
const DIFFERS_HELP = 'The effect differs between contexts, by a test of the difference itself.';

function ofGene(
  { genes }: EGenes,
  column: 'logGeneP' | 'logGeneQ',
  gene: Float64Array,
  name: string,
  help: string,
  title?: string,
): Column {
  return {
    name,
    title,
    help,
    kind: 'probability',
    value: (row) => genes[column][positionIn(genes.gene, gene[row])] ?? NaN,
  };
}

export function genesTable(catalog: Catalog, result: ContextsResult, fdr: number): Table {
  const { joint, differing } = result;
  const [{ gene, logGeneP }, findings] = [joint.genes, findingsAt(result, fdr)];
  return {
    name: 'context-genes',
    rows: indices(gene.length).sort((a, b) => logGeneP[b] - logGeneP[a] || a - b),
    columns: [
      geneColumn(catalog, gene),
      ofGene(
        joint,
        'logGeneP',
        gene,
        'joint_p',
        'The gene-level p-value that the gene has no eQTL in any context.',
        'Joint p',
      ),
      ofGene(joint, 'logGeneQ', gene, 'joint_q', 'The q-value of joint_p, over all genes.', 'Joint q'),
      supportedColumn((row) => findings.isJoint(gene[row]), JOINT_HELP),
      ofGene(
        differing,
        'logGeneP',
        gene,
        'differs_p',
        'The gene-level p-value that every eQTL of the gene is the same in all contexts. NA if fewer than two express it.',
        'Differs p',
      ),
      ofGene(differing, 'logGeneQ', gene, 'differs_q', 'The q-value of differs_p, over all genes.', 'Differs q'),
      {
        name: 'differs',
        title: 'Differs',
        help: DIFFERS_HELP,
        kind: 'flag',
        value: (row) => findings.differs(gene[row]),
      },
      symbolColumn(catalog, gene),
    ],
  };
}

function locusDiffers(result: ContextsResult, fdr: number, locusOf: (row: number) => number): Column {
  const differing = new Set(findingsAt(result, fdr).differingLoci);
  return {
    name: 'differs',
    title: 'Differs',
    help: DIFFERS_HELP,
    kind: 'flag',
    value: (row) => differing.has(locusOf(row)),
  };
}

export function lociTable(catalog: Catalog, result: ContextsResult, fdr: number): Table {
  const { contexts, effects } = result;
  const { gene, variant, logJointP, logDiffersP } = result.loci;
  const ofContexts = contexts.map(({ name }, i): Column => ({
    name: `effect ${i}`,
    title: name,
    help: `The effect in ${name}, before shrinkage, in ${scaleText(result)}.`,
    isScreenOnly: true,
    kind: 'number',
    value: (row) => effects.effect[row * contexts.length + i],
  }));
  return {
    name: 'context-loci',
    rows: findingsAt(result, fdr).loci,
    columns: [
      geneColumn(catalog, gene),
      variantColumn(catalog, variant, 'lead', 'Lead'),
      ...placeColumns(catalog, variant, 'lead'),
      locationColumn(catalog, variant, gene),
      numberColumn('probability', logJointP, {
        name: 'joint_p',
        title: 'Joint p',
        help: 'The gene-level p-value of an eQTL here in any context. NA for a locus that only the test of a difference found.',
      }),
      numberColumn('probability', logDiffersP, {
        name: 'differs_p',
        title: 'Differs p',
        help: 'The gene-level p-value of a difference here. NA if it is far from significant, or if the gene differs more elsewhere.',
      }),
      locusDiffers(result, fdr, (row) => row),
      ...(contexts.length <= MOST_EFFECT_COLUMNS ? ofContexts : []),
      symbolColumn(catalog, gene),
    ],
  };
}

export function effectsTable(catalog: Catalog, result: ContextsResult, fdr: number): Table {
  const { contexts, effects } = result;
  const [findings, locusOf] = [findingsAt(result, fdr), (row: number): number => Math.floor(row / contexts.length)];
  const { gene, variant } = takeRows(
    { gene: result.loci.gene, variant: result.loci.variant },
    indices(effects.effect.length).map(locusOf),
  );
  const shrunk = (
    column: 'posterior' | 'posteriorSd' | 'lfsr',
    name: string,
    help: string,
    title?: string,
  ): Column => ({
    name,
    title,
    help: `${help} NA unless the gene is a joint eGene.`,
    kind: 'number',
    value: (row) => (findings.isJoint(gene[row]) ? effects[column][row] : NaN),
  });
  return {
    name: 'context-effects',
    rows: rowsOfTests(findings.loci, contexts.length).filter((row) => effects.samples[row] > 0),
    columns: [
      geneColumn(catalog, gene),
      variantColumn(catalog, variant, 'lead', 'Lead'),
      {
        name: 'context',
        title: 'Context',
        help: 'The context’s name.',
        kind: 'text',
        value: (row) => contexts[row % contexts.length].name,
      },
      numberColumn('count', effects.samples, {
        name: 'n',
        title: 'n',
        help: 'The individuals in which the gene was measured there.',
      }),
      numberColumn('number', effects.effect, {
        name: 'effect',
        title: 'Effect',
        help: `The change for each copy of the effect allele, in ${scaleText(result)}.`,
      }),
      numberColumn('number', effects.effectSe, { name: 'effect_se', title: 'SE' }),
      shrunk(
        'posterior',
        'posterior',
        'The posterior mean of the effect, which borrows from the other contexts.',
        'Shrunk',
      ),
      shrunk(
        'lfsr',
        'lfsr',
        'The local false sign rate: the chance that the effect is zero, or has the other sign.',
        'lfsr',
      ),
      shrunk('posteriorSd', 'posterior_sd', 'The posterior standard deviation of the effect.'),
      locusDiffers(result, fdr, locusOf),
      locusAlleleColumn(catalog, variant, (row) =>
        founderEffectsAt(result.founders, { gene: gene[row], size: 0, variant: variant[row] }),
      ),
      symbolColumn(catalog, gene),
    ],
  };
}

export function sharingTable(result: ContextsResult, fdr: number): Table {
  const [{ contexts }, { loci, shared }] = [result, sharingAt(result, fdr)];
  const size = contexts.length;
  return {
    name: 'sharing',
    rows: indicesWhere(size * size, (at) => Math.floor(at / size) < at % size),
    columns: [
      {
        name: 'context_a',
        title: 'Context',
        help: 'One of the two contexts.',
        kind: 'text',
        value: (at) => contexts[Math.floor(at / size)].name,
      },
      {
        name: 'context_b',
        title: 'With',
        help: 'The other context.',
        kind: 'text',
        value: (at) => contexts[at % size].name,
      },
      numberColumn('number', shared, {
        name: 'shared',
        title: 'Shared',
        help: 'The share of the loci whose shrunk effects have one sign, and are within a factor of two.',
      }),
      numberColumn('count', loci, {
        name: 'loci',
        title: 'Loci',
        help: 'The loci of joint eGenes that have an lfsr of at most 0.05 in either context.',
      }),
    ],
  };
}

/** A row for each test and a column for each context, as mashr takes them. */
export function mashTables(catalog: Catalog, result: ContextsResult, fdr: number): Table[] {
  const { contexts, correlation, loci, random } = result;
  const findings = findingsAt(result, fdr);
  const matrix = (name: string, rows: Int32Array, first: Column, values: Float64Array, help: string): Table => ({
    name,
    rows,
    columns: [
      first,
      ...contexts.map(({ name: context }, i): Column => ({
        name: context,
        help,
        kind: 'number',
        value: (row) => values[row * contexts.length + i],
      })),
    ],
  });
  function pair(
    kind: string,
    { gene, variant }: Tests,
    rows: Int32Array,
    { effect, effectSe }: Columns<'effect' | 'effectSe'>,
  ): Table[] {
    const test: Column = {
      name: 'test',
      help: 'The gene and the variant.',
      kind: 'text',
      value: (row) => `${catalog.genes.ids[gene[row]]}|${variantId(catalog, variant[row])}`,
    };
    return [
      matrix(`mash-${kind}-bhat`, rows, test, effect, 'The effect in this context.'),
      matrix(`mash-${kind}-shat`, rows, test, effectSe, 'The standard error of the effect in this context.'),
    ];
  }
  const context: Column = {
    name: 'context',
    help: 'The context’s name.',
    kind: 'text',
    value: (row) => contexts[row].name,
  };
  return [
    ...pair(
      'strong',
      loci,
      findings.loci.filter((row) => findings.isJoint(loci.gene[row])),
      result.effects,
    ),
    ...pair('random', random, indices(random.gene.length), result.randomEffects),
    matrix(
      'mash-correlation',
      indices(contexts.length),
      context,
      correlation,
      'The correlation of its errors with those of this context.',
    ),
  ];
}
