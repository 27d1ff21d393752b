// Layouts that a table of traits has and one of covariates seldom does.
import { group } from 'd3';
import type { Sheet } from '../contents';
import { fileError } from '../files/source';
import { quoted } from '../../base/words';

const TRAIT_HEADING = /^(trait|variable|measure(ment)?|phenotype|name)s?$/i;
const VALUE_HEADING = /^(value|result)s?$/i;

/** A long table has a row for each individual and trait. */
function widened({ source, rows: [header, ...body] }: Sheet): Sheet['rows'] | undefined {
  const [trait, value] = [TRAIT_HEADING, VALUE_HEADING].map((heading) =>
    header.findIndex((name) => heading.test(name)),
  );
  if (header.length !== 3 || trait < 0 || value < 0) return undefined;
  const [id, names] = [3 - trait - value, [...new Set(body.map((cells) => cells[trait]))]];
  const rows = Array.from(
    group(
      body,
      (cells) => cells[id],
      (cells) => cells[trait],
    ),
    ([sample, byTrait]) => [
      sample,
      ...names.map((name) => {
        const [first, second] = byTrait.get(name) ?? [];
        if (second) {
          throw fileError(source, `has two values of ${quoted(name)} for ${quoted(sample)}. Keep one, or their mean.`);
        }
        return first?.[value] ?? '';
      }),
    ],
  );
  return [[header[id], ...names], ...rows];
}

/** With a row for each individual, and without a row of units under the headings. */
export function asTraitTable(sheet: Sheet): Sheet {
  const [header, first, ...rest] = sheet.rows;
  const isOfUnits = first[0] === '' && first.every((cell) => cell === '' || Number.isNaN(Number(cell)));
  return { ...sheet, rows: widened(sheet) ?? (isOfUnits && rest.length > 0 ? [header, ...rest] : sheet.rows) };
}
