import { expect, test } from 'vitest';
import { fitOf } from '../alleles';

test('the words REF and ALT in place of bases fit any row, and give no direction', () => {
  expect(fitOf(['ALT', 'REF'], ['A', 'G'])).toEqual({ sign: 1, by: 'unchecked' });
  expect(fitOf(['ALT', 'REF'], ['REF', 'ALT'])).toEqual({ sign: -1, by: 'sameStrand' });
  expect(fitOf(['AT', 'CG'], ['A', 'G'])).toBeUndefined();
});
