import { simulateF2 } from '../../src/simulate/f2';
import { CONTROL_DONE, expect, test } from '../support/explorer';
import { simulatedFiles } from '../support/studies';

const FILES = simulatedFiles(simulateF2({ samples: 100, variants: 40, genes: 60 }, 1));

async function open(explorer, folder, screen, files = FILES) {
  await explorer.add(Object.values(folder.writeAll(files)));
  await explorer.waitFor('100 samples');
  await explorer.screen(screen);
}

async function run(explorer) {
  await explorer.button('Run').click();
  await explorer.waitFor(CONTROL_DONE);
}

test('a rerun draws with the network open, and out-of-date pairs leave the region plot', async ({
  page,
  explorer,
  folder,
}) => {
  await open(explorer, folder, 'Alternative eQTLs');
  await explorer.type('Fits per gene (M)', 30);
  await run(explorer);
  await explorer.button(/^All about (?!this)/).click();
  await expect(explorer.figure('two-loci')).toBeVisible();
  await expect(explorer.figure('region')).toContainText('An arc joins');
  await explorer.screen('Alternative eQTLs');
  await explorer.tab('Network');
  await page.getByText('Settings', { exact: true }).click();
  await explorer.type('Fits per gene (M)', 20);
  await explorer.screen('Gene');
  await expect(explorer.figure('region').locator('svg')).toContainText('r² ≥ 0.8');
  await expect(explorer.figure('region').locator('svg')).not.toContainText('An arc joins');
  await explorer.screen('Alternative eQTLs');
  await explorer.button('Run again').click();
  await expect(page.locator('.notice, .progress')).toHaveCount(0);
  await expect(explorer.figure('alternative-network')).toBeVisible();
});

test('a gene that was not tested is said to be so, and no other is shown', async ({ page, explorer, folder }) => {
  await open(explorer, folder, 'eQTL scan', {
    ...FILES,
    genePositions: FILES.genePositions.replace(/^SIM7\t.*\n/m, ''),
  });
  await page.getByLabel('Variants tested').selectOption('chromosome');
  await run(explorer);
  await page.getByLabel('Any gene').fill('SIM7');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Selection' })).toContainText(/^SIM7.*not tested/);
  await explorer.button(/^All about (?!this)/).click();
  await expect(page.locator('.findings')).toContainText('was not tested');
});

test('a refusal goes with its cause, and a refused value is shown though its box was folded', async ({
  page,
  explorer,
  folder,
}) => {
  await open(explorer, folder, 'eQTL scan', { genotypes: FILES.genotypes, expression: FILES.expression });
  await page.getByLabel('Variants tested').selectOption('chromosome');
  await explorer.button('Run').click();
  await expect(page.getByRole('alert')).toContainText('needs positions');
  await page.getByLabel('Variants tested').selectOption('all');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await explorer.type('Seed', 'x');
  await page.getByText('Settings', { exact: true }).click();
  await explorer.button('Run').click();
  await expect(page.getByRole('alert')).toContainText('must be a whole number');
});

test('the theme is remembered, and a tab hears that another has erased its work', async ({
  page,
  context,
  server,
  explorer,
  folder,
}) => {
  await open(explorer, folder, 'Study');
  await explorer.button('Dark theme').click();
  await explorer.waitFor('Saved here');
  const other = await context.newPage();
  other.on('dialog', (dialog) => dialog.accept());
  await other.goto(server.url);
  await expect(other.locator('html')).toHaveAttribute('data-theme', 'dark');
  await other.getByRole('button', { name: 'Erase everything' }).click();
  await expect(page.getByText('Not saved')).toBeVisible();
});
