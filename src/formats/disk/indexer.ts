import { thousands } from '../../base/words';
import { indices, pick } from '../../numerics/indices';
import { joinNumbers, narrowest, type Numbers } from '../../numerics/numbers';
import { RowPacker, unpackColumns } from '../../numerics/packed-rows';
import { rowSums, selectRows } from '../../numerics/row-operations';
import { rowTallier } from '../../numerics/tally';
import { ALLELE_COUNTS, minorFrequency } from '../coding';
import type { Matrix } from '../contents';
import { LIMITS } from '../limits';
import { fileError } from '../source';
import type { TextFile } from '../text/lines';
import type { VariantsPart } from '../variant-builder';
import { joinLists, packList, type Encoding, type RecordIndex, type Tallies, type VariantList } from './file-index';

const FIRST_ROWS_HELD = 200;

type Tallied = Pick<Tallies, 'called' | 'carriers' | 'isRare'>;

/** A file that can be read anywhere. */
export interface Seekable {
  text: Pick<TextFile, 'name' | 'blockEnds'>;
  encoding: Encoding;
}

/** Takes a file's variants in batches, and keeps their names, where their records lie, and what the filters will ask. */
export class Indexer {
  private readonly file: Seekable;
  private readonly samples: string[];
  private readonly filter: Pick<Tallies, 'columns' | 'minFrequency'> | undefined;
  private readonly batches: { variants: VariantList; locators: Numbers[]; sums: Numbers; tallied?: Tallied }[] = [];
  /** The first rows, and one for each sample's first call: all that the matching of samples looks at. */
  private readonly held: { ids: string[]; packer: RowPacker };
  private uncalled: Int32Array;
  private count = 0;

  constructor(file: Seekable, samples: string[], filter?: Pick<Tallies, 'columns' | 'minFrequency'>) {
    this.file = file;
    this.samples = samples;
    this.filter = filter;
    this.held = { ids: [], packer: new RowPacker(samples.length) };
    this.uncalled = indices(samples.length);
  }

  add(part: VariantsPart): void {
    if (part.ids.length === 0) return;
    this.hold(part);
    if ((this.count += part.ids.length) > LIMITS.variantsOnDisk) {
      throw fileError(
        this.file.text.name,
        `has more than the limit of ${thousands(LIMITS.variantsOnDisk)} variants. Read a region, or only the common variants.`,
      );
    }
    this.batches.push({
      variants: packList({ ...part, positions: part }),
      locators: part.locators.map(narrowest),
      sums: rowSums(part.values),
      tallied: this.tally(part),
    });
  }

  finish(): Matrix {
    const { batches, filter, samples, held } = this;
    const { name, blockEnds } = this.file.text;
    if (batches.length === 0) throw fileError(name, 'has a header but no rows of values.');
    const tallied = (key: keyof Tallied): Numbers =>
      joinNumbers(batches.flatMap((batch) => batch.tallied?.[key] ?? []));
    const variants = joinLists(batches.map((batch) => batch.variants));
    // Without a genetic map, PLINK puts every variant at 0 cM.
    if (!variants.centimorgans?.some(Boolean)) variants.centimorgans = undefined;
    const records: RecordIndex = {
      name,
      sha256: '',
      samples: samples.length,
      encoding: this.file.encoding,
      blockEnds:
        blockEnds.stored.length > 0
          ? { stored: narrowest(blockEnds.stored), inflated: narrowest(blockEnds.inflated) }
          : undefined,
      locators: batches[0].locators.map((_, field) => joinNumbers(batches.map(({ locators }) => locators[field]))),
      sums: joinNumbers(batches.map(({ sums }) => sums)),
      tallies: filter && {
        ...filter,
        called: tallied('called'),
        carriers: tallied('carriers'),
        isRare: tallied('isRare'),
      },
    };
    return { source: name, ids: held.ids, samples, values: held.packer.finish(), index: { records, variants } };
  }

  private hold({ ids, values }: VariantsPart): void {
    const rows: number[] = [];
    const calls = new Float64Array(this.uncalled.length);
    for (let row = 0; row < ids.length; row++) {
      const { uncalled } = this;
      const isAmongFirst = this.count + row < FIRST_ROWS_HELD;
      if (!isAmongFirst && uncalled.length === 0) break;
      unpackColumns(values, row, uncalled, calls);
      this.uncalled = uncalled.filter((_, i) => Number.isNaN(calls[i]));
      if (isAmongFirst || this.uncalled.length < uncalled.length) rows.push(row);
    }
    this.held.ids.push(...pick(ids, rows));
    this.held.packer.addRows(selectRows(values, rows));
  }

  private tally({ ids, values }: VariantsPart): Tallied | undefined {
    if (!this.filter) return undefined;
    const { columns, minFrequency } = this.filter;
    const tallyAt = rowTallier({ values, rows: indices(ids.length), columns });
    const tallies = ids.map((_, row) => tallyAt(row));
    return {
      called: narrowest(tallies.map(({ called }) => called)),
      carriers: narrowest(tallies.map(({ carriers }) => carriers)),
      isRare: narrowest(tallies.map((tally) => Number(minorFrequency(tally, ALLELE_COUNTS) < minFrequency))),
    };
  }
}
