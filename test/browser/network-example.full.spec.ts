import { CONTROL_DONE, expect, test } from '../support/explorer';

test('the network example is ready for the comparison, and for enrichment', async ({ explorer }) => {
  await explorer.example(/A regulatory network/);
  await explorer.waitFor(CONTROL_DONE);
  await expect(explorer.figure('precision-recall')).toContainText(/mRMR: 0\.\d{3}/);
  await explorer.screen('Enrichment');
  await expect(explorer.headline).toContainText(/[1-9]\d* variants? enriched for the partners of SIM1/, {
    timeout: 150_000,
  });
});
