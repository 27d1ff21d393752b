// GWAS summary statistics, as the GWAS Catalog, PLINK 2, REGENIE, SAIGE and METAL write them. A whole genome's are far more
// than a study can use, so only the rows of its own variants are kept.
import { percent, quoted, thousands } from '../../base/words';
import { firstIndex, indices, positionIn } from '../../numerics/indices';
import { sortByValue } from '../../numerics/order';
import { textAt, TextIndex } from '../../numerics/texts';
import { chromosomeName } from '../chromosomes';
import type { Opened } from '../format';
import { fileError, lineError } from '../source';
import { copyOf } from '../text/copy';
import { eachLine } from '../text/lines';
import type { Gwas, Places } from './references';

/** In lower case, and the likeliest first. */
const HEADINGS = {
  chromosome: ['chromosome', 'chrom', 'chr'],
  position: ['base_pair_location', 'genpos', 'pos', 'bp', 'position'],
  id: ['rsid', 'rs_id', 'id', 'markername', 'markerid', 'snpid', 'snp', 'variant_id'],
  effectAllele: ['effect_allele', 'a1', 'allele1'],
  otherAllele: ['other_allele', 'omitted', 'allele0', 'a2', 'allele2'],
  ref: ['ref'],
  alt: ['alt'],
  beta: ['beta', 'effect'],
  ratio: ['odds_ratio', 'or', 'hazard_ratio'],
  se: ['standard_error', 'se', 'stderr', 'log(or)_se'],
  z: ['zscore'],
  samples: ['n', 'obs_ct', 'weight'],
  frequency: ['effect_allele_frequency', 'a1_freq', 'a1freq', 'af_allele2', 'freq1'],
  cases: ['n_case', 'af_case', 'n.cases'],
  test: ['test'],
  gene: ['gene'],
};

/** Wakefield's prior on an effect, as coloc has it: in log odds, or in SDs of the trait. */
const PRIOR_SD = { binary: 0.2, quantitative: 0.15 };
const FEWEST_TO_TELL_A_BUILD = { byId: 10, byPlace: 500 };
const LEAST_SHARED_PLACES = 0.05;
const MISSING = /^(NA|nan|#NA|\.|)$/i;

type Layout = Record<keyof typeof HEADINGS, number> & { header: string; cellsOf: (line: string) => string[] };

function layoutOf({ lines }: Opened): Layout | undefined {
  const header = lines.find((line) => line.trim() && !line.startsWith('##')) ?? '';
  const delimiter = ['\t', ','].find((mark) => header.includes(mark));
  const split = (line: string): string[] => (delimiter ? line.split(delimiter) : line.trim().split(/ +/));
  const cellsOf = header.includes('"') ? (line: string): string[] => split(line.replaceAll('"', '')) : split;
  const names = cellsOf(header).map((cell) => cell.trim().replace(/^#/, '').toLowerCase());
  const entries = Object.entries(HEADINGS).map(([key, known]) => [
    key,
    names.indexOf(known.find((name) => names.includes(name)) ?? '\n'),
  ]);
  const layout = { ...Object.fromEntries(entries), header, cellsOf } as Layout;
  // SAIGE's effects are of its second allele.
  if (names.some((name) => /^a[cf]_allele2$/.test(name))) {
    [layout.effectAllele, layout.otherAllele] = [layout.otherAllele, layout.effectAllele];
  }
  const has = (key: keyof typeof HEADINGS): boolean => layout[key] >= 0;
  const hasEffect = ((has('beta') || has('ratio')) && has('se')) || (has('z') && has('samples'));
  return hasEffect && has('effectAllele') && !has('gene') && (has('id') || (has('chromosome') && has('position')))
    ? layout
    : undefined;
}

export function isGwas(file: Opened): boolean {
  return layoutOf(file) !== undefined;
}

function refuseBuild(source: string, why: string): never {
  throw fileError(
    source,
    `seems to be on another genome build than the study: ${why}. Lift one of them over to the other’s build.`,
  );
}

/** Each chromosome's, ascending. */
function positionsByChromosome({ chromosomes: { from, picks }, positions }: Places): Map<string, Float64Array> {
  const order = indices(picks.length);
  sortByValue(new Float64Array(picks), order);
  const firstOf = (code: number): number => firstIndex(order.length, (i) => picks[order[i]] >= code);
  return new Map(
    from.map((name, code) => [
      name,
      new Float64Array(order.subarray(firstOf(code), firstOf(code + 1))).map((variant) => positions[variant]).sort(),
    ]),
  );
}

export async function readGwas(file: Opened, study: Places): Promise<Gwas> {
  const source = file.source.name;
  const at = layoutOf(file);
  if (!at) {
    throw fileError(
      source,
      'is not GWAS summary statistics that alteqtl knows. They need an ID or a place, an effect allele, and an effect with its standard error.',
    );
  }
  const numbers = new TextIndex(study.ids);
  const places = positionsByChromosome(study);
  const gwas: Gwas = {
    source,
    rows: 0,
    studyVariants: study.ids.length,
    priorSd: 0,
    ids: [],
    chromosomes: [],
    positions: [],
    effectAlleles: [],
    otherAlleles: [],
    betas: [],
    errors: [],
  };
  const seen = { named: 0, namedAndPlaced: 0, within: 0, placed: 0, precision: 0, information: 0 };
  let last = { written: '', name: '' };
  let isPastHeader = false;

  await eachLine(file.text, (text, line) => {
    if (!isPastHeader || text === at.header || text === '') return void (isPastHeader ||= text === at.header);
    const cells = at.cellsOf(text);
    if (at.test >= 0 && !cells[at.test]?.startsWith('ADD')) return;
    gwas.rows++;
    // METAL has no columns for the place, which its IDs often spell out.
    const id = cells[at.id] ?? '';
    const [written, along] =
      at.position >= 0 && at.chromosome >= 0 ? [cells[at.chromosome], cells[at.position]] : id.split(/[:_]/, 2);
    if (written !== last.written) last = { written, name: chromosomeName(written ?? '') };
    const name = last.name === '23' && !places.has('23') ? 'X' : last.name;
    const [own, variant] = [places.get(name), numbers.indexOf(id)];
    const position = at.position >= 0 || own ? Number(along || NaN) : NaN;
    const isPlaced = own !== undefined && positionIn(own, position) >= 0;
    if (own && position >= own[0] && position <= own[own.length - 1]) seen.within++;
    if (isPlaced) seen.placed++;
    if (variant >= 0 && !Number.isNaN(position + study.positions[variant])) {
      seen.named++;
      // Tools differ by a base in where an indel starts.
      if (Math.abs(position - study.positions[variant]) <= 1) seen.namedAndPlaced++;
    }
    if (!isPlaced && variant < 0) return;

    const numberAt = (column: number): number => {
      if (column < 0) return NaN;
      if (cells[column] === undefined) {
        throw lineError(source, line, 'has fewer cells than the header. The file may be cut short.');
      }
      const value = MISSING.test(cells[column]) ? NaN : Number(cells[column]);
      if (Number.isNaN(value) && !MISSING.test(cells[column]) && !/inf/i.test(cells[column])) {
        throw lineError(source, line, `${quoted(cells[column])} is not a number.`);
      }
      return value;
    };
    const [samples, frequency] = [numberAt(at.samples), numberAt(at.frequency)];
    const information = 2 * samples * frequency * (1 - frequency);
    const se = at.se >= 0 ? numberAt(at.se) : 1 / Math.sqrt(information || samples / 2);
    const beta = at.beta >= 0 ? numberAt(at.beta) : at.ratio >= 0 ? Math.log(numberAt(at.ratio)) : numberAt(at.z) * se;
    if (information > 0 && se > 0) {
      [seen.information, seen.precision] = [seen.information + information / se ** 2, seen.precision + 1 / se ** 4];
    }
    const effect = (cells[at.effectAllele] ?? '').toUpperCase();
    const other =
      cells[at.otherAllele] ?? [cells[at.ref], cells[at.alt]].find((allele) => allele?.toUpperCase() !== effect) ?? '';
    gwas.ids.push(variant < 0 ? '' : textAt(study.ids, variant));
    gwas.chromosomes.push(isPlaced ? name : '');
    gwas.positions.push(position);
    gwas.effectAlleles.push(copyOf(effect));
    gwas.otherAlleles.push(copyOf(other.toUpperCase()));
    gwas.betas.push(beta);
    gwas.errors.push(se);
  });

  if (seen.named >= FEWEST_TO_TELL_A_BUILD.byId && 2 * seen.namedAndPlaced < seen.named) {
    refuseBuild(
      source,
      `of ${thousands(seen.named)} variants with the same ID, ${percent(1 - seen.namedAndPlaced / seen.named)} lie elsewhere`,
    );
  }
  const comparable = Math.min(seen.within, study.ids.length);
  if (comparable >= FEWEST_TO_TELL_A_BUILD.byPlace && seen.placed < LEAST_SHARED_PLACES * comparable) {
    refuseBuild(
      source,
      `of its ${thousands(seen.within)} rows among the study’s variants, only ${thousands(seen.placed)} lie at one`,
    );
  }
  if (gwas.ids.length === 0) {
    throw fileError(
      source,
      `has ${thousands(gwas.rows)} rows, and none has the ID or the place of a variant in the study.`,
    );
  }
  // As in coloc, the trait's variance is the slope of 2n·f(1 − f) on 1/se². Without n and f it is taken as 1.
  const deviation = Math.sqrt(seen.information / seen.precision) || 1;
  return { ...gwas, priorSd: at.ratio >= 0 || at.cases >= 0 ? PRIOR_SD.binary : PRIOR_SD.quantitative * deviation };
}
