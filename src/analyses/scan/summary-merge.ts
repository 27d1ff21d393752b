// Joins the shards' summary statistics into the rows of a whole run: by position, and within a variant by gene.
import { InputError } from '../../base/input-error';
import { textCell } from '../../formats/writing/cells';
import { indexedFile, partWriter, type IndexedFile, type IndexedPart } from '../../formats/writing/tabix';
import { indicesWhere } from '../../numerics/arrays/indices';
import { chromosomeOf, variantId, type Catalog } from '../../study/genome/catalog';
import { SUMMARY_LAYOUTS } from './summary-layouts';
import { byPosition } from './summary-statistics';

const ROWS_IN_A_PART = 100_000;

/** `column` counts from 1. */
function cellIn(line: string, column: number): string {
  let from = 0;
  for (let skipped = 1; skipped < column; skipped++) from = line.indexOf('\t', from) + 1;
  const to = line.indexOf('\t', from);
  return line.slice(from, to < 0 ? undefined : to);
}

/** The lines after the header, a variant at a time. */
async function* byVariant(
  text: AsyncIterable<string>,
  column: number,
): AsyncGenerator<{ id: string; lines: string[] }> {
  let [rest, isHeader] = ['', true];
  let own: { id: string; lines: string[] } | undefined;
  for await (const piece of text) {
    const lines = (rest + piece).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) {
      const id = cellIn(line, column);
      if (isHeader) isHeader = false;
      else if (own?.id === id) own.lines.push(line);
      else {
        if (own) yield own;
        own = { id, lines: [line] };
      }
    }
  }
  if (own) yield own;
}

async function* mergedParts(
  catalog: Catalog,
  format: string,
  shards: AsyncIterable<string>[],
): AsyncGenerator<IndexedPart> {
  const layout = SUMMARY_LAYOUTS[format];
  const { ids, loci } = catalog.variants;
  const geneNumbers = new Map(catalog.genes.ids.map((id, gene) => [textCell(id), gene]));
  type Shard = ReturnType<typeof byVariant>;
  /** By a variant's cell: the shards whose next rows are its. */
  const waiting = new Map<string, { shard: Shard; lines: string[] }[]>();
  async function advance(shard: Shard): Promise<void> {
    const { done, value } = await shard.next();
    if (!done) waiting.set(value.id, [...(waiting.get(value.id) ?? []), { shard, lines: value.lines }]);
  }
  for (const text of shards) await advance(byVariant(text, layout.variant));

  const encoder = new TextEncoder();
  let [part, rows] = [await partWriter(), 0];
  for (const variant of byPosition(
    catalog,
    indicesWhere(ids.length, (own) => chromosomeOf(catalog.variants, own) >= 0),
  )) {
    const id = textCell(variantId(catalog, variant));
    const found = waiting.get(id);
    if (!found) continue;
    waiting.delete(id);
    const lines =
      found.length === 1
        ? found[0].lines
        : found
            .flatMap((own) =>
              own.lines.map((line) => ({ line, gene: geneNumbers.get(cellIn(line, layout.gene)) ?? 0 })),
            )
            .sort((a, b) => a.gene - b.gene)
            .map(({ line }) => line);
    part.moveTo(cellIn(lines[0], layout.chromosome), loci.start[loci.first[variant]]);
    part.writer.cells(encoder.encode(`${lines.join('\n')}\n`));
    for (const { shard } of found) await advance(shard);
    if ((rows += lines.length) < ROWS_IN_A_PART) continue;
    yield part.finish();
    [part, rows] = [await partWriter(part.writer), 0];
  }
  const [stray] = waiting.keys();
  if (stray !== undefined) {
    throw new InputError(
      `A shard’s summary statistics are not as it wrote them: ${stray} is out of order, or not in the study.`,
    );
  }
  yield part.finish();
}

/** Takes the text of each shard's file. */
export function mergeSummaries(catalog: Catalog, format: string, shards: AsyncIterable<string>[]): IndexedFile {
  return indexedFile(SUMMARY_LAYOUTS[format], mergedParts(catalog, format, shards));
}
