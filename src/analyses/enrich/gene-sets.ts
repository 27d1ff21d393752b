import { InputError } from '../../base/input-error';
import { counted, quoted, someOf } from '../../base/words';
import type { Interactions } from '../../formats/references/references';
import type { Catalog } from '../../study/genome/catalog';
import { geneFinder, withoutVersion } from '../../study/genome/feature-ids';

export interface GeneSet {
  name: string;
  /** The study's genes, or probes, in the set. */
  members: Set<number>;
  /** How many names the files gave for it. */
  listed: number;
  /** Whether these are the partners of the gene `name`. */
  isPartners: boolean;
}

const plain = (name: string): string => withoutVersion(name).toLowerCase();

/** The names of a gene's partners: symbols, where a file gives them for protein IDs. */
function partnersOf(gene: string, files: Interactions[], leastScore: number): string[] {
  const symbolOf = new Map(files.flatMap(({ symbols }) => symbols ?? []));
  const partners = new Set<string>();
  const examples: string[] = [];
  let isKnown = false;
  for (const { links } of files) {
    if (!links) continue;
    const names = links.names.map((name) => symbolOf.get(name) ?? name);
    const isGene = names.map((name, i) => plain(name) === plain(gene) || links.names[i] === gene);
    isKnown ||= isGene.includes(true);
    examples.push(...names.slice(0, 3));
    links.from.forEach((from, link) => {
      const to = links.to[link];
      if (isGene[from] !== isGene[to] && links.scores[link] >= Math.fround(leastScore)) {
        partners.add(names[isGene[from] ? to : from]);
      }
    });
  }
  const hint = /^\d+\./.test(examples[0])
    ? ' Those are STRING’s protein IDs: add its protein.info file, which has their symbols.'
    : '';
  if (!isKnown) {
    throw new InputError(
      `The interactions have no gene named ${quoted(gene)}. They name ${someOf(examples.slice(0, 3))} and so on.${hint}`,
    );
  }
  if (partners.size === 0) {
    throw new InputError(`${quoted(gene)} has no partner with a score of at least ${leastScore}.`);
  }
  return [...partners];
}

/** The partners of `gene` if one is named and there are links, and every list and set in the files. */
export function geneSetsFrom(
  catalog: Catalog,
  files: Interactions[],
  gene: string | null,
  leastScore: number,
): GeneSet[] {
  const lists = files.flatMap(({ sets }) => sets ?? []);
  const hasLinks = files.some(({ links }) => links);
  const partners = hasLinks && gene !== null ? [{ name: gene, genes: partnersOf(gene, files, leastScore) }] : [];
  const named = [...partners, ...lists];
  if (named.length === 0) {
    throw new InputError(
      hasLinks
        ? 'Name the gene whose interaction partners are to be looked for.'
        : 'Enrichment needs interactions, a gene list or a GMT file, and none was given.',
    );
  }
  const [genesNamed, symbolOf] = [geneFinder(catalog.genes), new Map(files.flatMap(({ symbols }) => symbols ?? []))];
  const sets = named.map(({ name, genes }, i) => ({
    name,
    members: new Set(genes.flatMap((member) => genesNamed(symbolOf.get(member) ?? member))),
    listed: genes.length,
    isPartners: i < partners.length,
  }));
  if (sets.some(({ members }) => members.size > 0)) return sets.filter(({ members }) => members.size > 0);
  throw new InputError(
    `None of the listed genes is in the study. The list names ${someOf(named[0].genes)}, and the study ${someOf(catalog.genes.ids)}. ` +
      'To match probes or IDs with symbols, add gene positions that have a column of symbols.',
  );
}

export function describeSets(sets: GeneSet[]): string {
  if (sets.length > 1 && sets[0].isPartners) {
    return `${describeSets(sets.slice(0, 1))} and ${describeSets(sets.slice(1))}`;
  }
  if (sets.length > 1) return counted(sets.length, 'gene set');
  return sets[0].isPartners ? `the partners of ${sets[0].name}` : `the genes of ${sets[0].name}`;
}
