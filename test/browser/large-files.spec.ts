// Genotypes that stay on disk, through reloads and through changes to their file.
import { renameSync, writeFileSync } from 'node:fs';
import { bgzip } from '../../scripts/bgzip.js';
import { watchMemory } from '../../scripts/tab-memory.js';
import { randomStream } from '../../src/numerics/random';
import { simulateDense } from '../../src/simulate/dense';
import { normal, times } from '../../src/simulate/simulation';
import { mustRun } from '../support/command';
import { CONTROL_DONE, expect, test } from '../support/explorer';
import { linkedGenotypes, matrixText, simulatedFiles } from '../support/studies';
import { samplesOf, vcfOf } from '../support/vcf';

// On many cores, a run would end before it could be interrupted.
test.beforeEach(({ context }) =>
  context.addInitScript(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 2 })),
);

let made;

/** Just too many variants for memory, so that the file stays on disk unasked. */
function largeStudy(folder) {
  if (!made) {
    const simulation = simulateDense({ samples: 60, variants: 260_000, genes: 300 }, 1);
    const { expression, genePositions } = simulatedFiles({ ...simulation, variants: simulation.variants.slice(0, 1) });
    const text = vcfOf(simulation.variants, samplesOf(expression));
    made = { expression, genePositions, vcf: bgzip(text) };
  }
  const { vcf, ...tables } = made;
  return { ...folder.writeAll(tables), genotypes: folder.write('genome.vcf.gz', vcf) };
}

const notice = (page) => page.getByRole('status', { name: 'Files needed' });

/** Starts a scan of the large study, waits until it is past its first stage, and gives its files. */
async function startScan(explorer, folder) {
  const files = largeStudy(folder);
  await explorer.add(Object.values(files));
  await explorer.waitFor(/260,000 × 60, left on disk/);
  await expect(explorer.headline).toContainText('300 genes');
  await explorer.screen('Scan');
  await explorer.button('Run').click();
  await explorer.waitFor('Testing each gene against its null');
  return files;
}

async function expectCommandsLoci(explorer, folder, files) {
  await explorer.waitFor(/genes with an eQTL/);
  await explorer.button('Cancel').click();
  await explorer.button(/^All candidates/).click();
  await expect(explorer.figure('region').locator('svg text').first()).toBeAttached();
  mustRun('scan', { ...files, keepGenotypes: 'memory', out: folder.path('out') });
  expect(await explorer.saveTable('loci')).toBe(folder.read('out', 'loci.tsv'));
}

test('after a reload in mid-run the file is asked for, another is refused, and the run resumes', async ({
  page,
  explorer,
  folder,
}) => {
  const files = await startScan(explorer, folder);
  await page.reload();
  await expect(notice(page)).toContainText('reads its genotypes from "genome.vcf.gz"');
  await explorer.waitFor('This run is waiting for "genome.vcf.gz"');

  const other = Buffer.from(made.vcf);
  // A block's time stamp: the size is the same, and the file is sound.
  other[4]++;
  await explorer.add({ name: 'genome.vcf.gz', mimeType: 'application/gzip', buffer: other });
  await expect(page.getByRole('alert')).toContainText('is not the file that this study was made from');
  await explorer.screen('Scan');

  await notice(page).locator('input').setInputFiles(files.genotypes);
  await explorer.waitFor(/resumed at [1-9]/);
  await expect(notice(page)).toHaveCount(0);
  await expectCommandsLoci(explorer, folder, files);

  // A project refers to the file too. Its tables need no file, and its figures come back with it.
  await explorer.screen('Save');
  const project = folder.write('genome.alteqtl', await explorer.save(explorer.button('Save the project')));
  await explorer.visitAfresh();
  await explorer.add(project);
  await expect(notice(page)).toBeVisible();
  await expect(explorer.rows('loci').first()).toBeVisible();
  await notice(page).locator('input').setInputFiles(files.genotypes);
  await expect(explorer.figure('region').locator('svg text').first()).toBeAttached();
  await expect(page.locator('.notice.warning, .notice.error')).toHaveCount(0);
});

test('a file that changes in mid-run, and then vanishes, gives a message each time and loses nothing', async ({
  page,
  explorer,
  folder,
}) => {
  const files = await startScan(explorer, folder);
  writeFileSync(files.genotypes, made.vcf.subarray(0, 100_000));
  await expect(notice(page)).toContainText('genome.vcf.gz: has changed since it was read');

  writeFileSync(files.genotypes, made.vcf);
  await notice(page).locator('input').setInputFiles(files.genotypes);
  await explorer.waitFor(/resumed at [1-9]/);
  renameSync(files.genotypes, folder.path('renamed.vcf.gz'));
  await expect(notice(page)).toContainText('genome.vcf.gz: has been moved or deleted');

  await notice(page).locator('input').setInputFiles(folder.path('renamed.vcf.gz'));
  await expectCommandsLoci(explorer, folder, { ...files, genotypes: folder.path('renamed.vcf.gz') });
});

test('a file whose handle the browser gave comes back by itself after a reload', async ({ page, explorer }) => {
  const simulation = simulateDense({ samples: 60, variants: 300, genes: 8 }, 1);
  const { expression, genePositions } = simulatedFiles(simulation);
  // A handle to the origin's own files needs no leave, which a test could not give.
  await page.evaluate(
    async (texts) => {
      const dataTransfer = new DataTransfer();
      const root = await navigator.storage.getDirectory();
      for (const [name, text] of Object.entries(texts)) {
        const handle = await root.getFileHandle(name, { create: true });
        await new Blob([text]).stream().pipeTo(await handle.createWritable());
        dataTransfer.items.add(await handle.getFile());
      }
      DataTransferItem.prototype.getAsFileSystemHandle = function () {
        return root.getFileHandle(this.getAsFile().name);
      };
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    },
    {
      'calls.vcf': vcfOf(simulation.variants, samplesOf(expression)),
      'expression.tsv': expression,
      'genes.tsv': genePositions,
    },
  );
  await expect(explorer.headline).toContainText('8 genes');
  await page.getByText('Reading', { exact: true }).click();
  await page.getByLabel('Keep genotypes').selectOption('disk');
  await explorer.waitFor('left on disk');
  await explorer.button('Run: Scan').click();
  await explorer.waitFor(CONTROL_DONE);
  await explorer.waitFor('Saved here');
  await page.reload();
  await expect(explorer.figure('region').locator('svg text').first()).toBeAttached();
  await expect(notice(page)).toHaveCount(0);
});

test('a scan with 100 million hits is refused within its limit, in under 2 GB', async ({
  page,
  browser,
  explorer,
  folder,
}) => {
  const random = randomStream(['hits']);
  const calls = linkedGenotypes(random, { samples: 40, variants: 10_000, redrawn: 1e-5 });
  const expression = times(10_000, () => calls[5000].map((call) => (5 * call + normal(random)).toFixed(2)));
  const megabytes = await watchMemory(browser);
  await explorer.add(
    Object.values(folder.writeAll({ genotypes: matrixText('v', calls), expression: matrixText('g', expression) })),
  );
  await expect(explorer.headline).toContainText('10,000 variants · 10,000 genes');
  await explorer.screen('Scan');
  await explorer.button('Run').click();
  await explorer.waitFor('More than 20,000,000 tests pass their genes’ thresholds');
  await explorer.waitFor('Saved here');
  await expect(page.getByRole('alert')).toHaveCount(1);
  test.skip(process.platform !== 'linux', 'Only Linux tells a process’s peak memory.');
  expect(megabytes()).toBeLessThan(2000);
});
