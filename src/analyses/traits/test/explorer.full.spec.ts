import { CONTROL_DONE, expect, test } from '../../../../test/support/explorer';
import { lacksSharedData, NO_SHARED_DATA } from '../../../../test/support/shared-data';
import { BXH } from '../../../../test/support/traits';

test.skip(lacksSharedData, NO_SHARED_DATA);

test('from one drop of bxh-f2-traits to HDL’s candidates, and on to fine-mapping a trait', async ({
  page,
  explorer,
}) => {
  await explorer.add(Object.values(BXH));
  await expect(explorer.headline).toContainText('132 samples · 1,064 variants · 3,600 genes · 26 traits');
  await page.getByLabel('length_cm is a trait').uncheck();
  await expect(explorer.headline).toContainText('25 traits');
  await explorer.screen('Traits');
  await explorer.button('Run').click();
  await explorer.waitFor(CONTROL_DONE);
  const selection = page.getByRole('region', { name: 'Selection' });
  await expect(selection).toContainText(
    /HDL_Chol at chr1 62.5 cM.*No gene is called causal.*given MMT00033504 and .* given Prdc/s,
  );
  await explorer.table('trait-loci').getByRole('searchbox').fill('weight_g');
  await expect(explorer.rows('trait-loci')).toHaveText([/chr5 /, /chr15 /, /chr19 /]);

  await explorer.screen('Fine-mapping');
  await page.getByLabel('Phenotype set').selectOption('traits');
  await expect(page.getByRole('heading', { level: 1 })).toContainText(': traits');
  await explorer.button('Run').click();
  await expect(explorer.rows('sets').first()).toContainText('HDL_Chol');
  await explorer.waitFor(CONTROL_DONE);
  await explorer.waitFor('Saved here');
  await page.reload();
  await explorer.screen('Traits');
  await expect(selection).toContainText('given Prdc');
  await expect(page.getByText('since this result was computed')).toHaveCount(0);
  await explorer.screen('Fine-mapping');
  await page.getByLabel('Phenotype set').selectOption('');
  await expect(explorer.table('sets')).toHaveCount(0);
  await expect(page.getByRole('region', { name: 'Contexts of the study' })).toContainText('Other results:traits');
});

test('genotypes and traits alone are a study, to which expression can be added', async ({ page, explorer }) => {
  const { expression, ...others } = BXH;
  await explorer.add(Object.values(others));
  await expect(explorer.headline).toHaveText('132 samples · 1,064 variants · 26 traits');
  await explorer.button('Run the usual analyses').click();
  await explorer.button('Open Traits').click();
  await explorer.waitFor('With expression added to the study');
  await explorer.add(expression);
  await expect(page.getByText('3,600 genes').first()).toBeVisible();
  await explorer.screen('Traits');
  await explorer.button('Run').click();
  await explorer.waitFor('given Prdc');
});
