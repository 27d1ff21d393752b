// Names a variant's genotypes by their alleles, such as A/G, where the files give both.
import { remembered } from '../base/remembered';
import { codingOf, type Coding } from '../formats/variants/coding';
import { evenlySpaced } from '../numerics/arrays/indices';
import { textAt } from '../numerics/arrays/texts';
import type { Cohort } from '../study/cohort';
import { otherAlleleOf, variantId } from '../study/genome/catalog';
import type { Subject } from '../study/study';
import { brief, fitText } from './kit/text';

const VARIANTS_FOR_CODING = 200;
/** Longer alleles, and symbols such as <DEL>, do not fit under a box. */
const SHORT_ALLELE = /^\w{1,4}$/;

const codingIn = remembered(async ({ genotypes, ploidy }: Cohort): Promise<Coding> =>
  codingOf(await genotypes.read(evenlySpaced(genotypes.variants, VARIANTS_FOR_CODING)), ploidy),
);

/** The title of an axis, and a label for each of the variant's distinct `calls`. */
export async function genotypeAxis(
  { catalog, cohort }: Subject,
  variant: number,
  calls: number[],
): Promise<{ label: string; classes: string[] }> {
  const name = fitText(variantId(catalog, variant), 170);
  const [effect, other] = [textAt(catalog.variants.alleles, variant), otherAlleleOf(catalog.variants, variant)];
  if (SHORT_ALLELE.test(effect) && SHORT_ALLELE.test(other)) {
    const { least, most, ploidy = Math.ceil(Math.max(most, ...calls)) } = await codingIn(cohort);
    if (least >= 0 && ploidy <= (cohort.ploidy ?? 2) && calls.every((call) => call >= 0 && call <= ploidy)) {
      const alleles = (call: number): string[] =>
        Array.from({ length: ploidy }, (_, i) => (i < ploidy - call ? other : effect));
      return { label: name, classes: calls.map((call) => alleles(call).join('/')) };
    }
  }
  return { label: effect ? `${name} (copies of ${fitText(effect, 50)})` : name, classes: calls.map(brief) };
}

/** For the classes of one variant, or of two together. `labelOf` takes each variant's class. */
export function jointAxis(axes: { label: string; classes: string[] }[]): {
  label: string;
  labelOf: (...own: number[]) => string;
} {
  return {
    label: axes.map(({ label }) => label).join(' | '),
    labelOf: (...own) => own.map((index, i) => axes[i].classes[index]).join(' | '),
  };
}

export async function classesAxis(
  subject: Subject,
  variants: number[],
  classes: { values: number[] }[],
): Promise<ReturnType<typeof jointAxis>> {
  return jointAxis(await Promise.all(variants.map((variant, i) => genotypeAxis(subject, variant, classes[i].values))));
}
