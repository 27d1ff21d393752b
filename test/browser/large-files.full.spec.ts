// Genotypes that stay on disk, through reloads and through changes to their file.
import { renameSync, writeFileSync } from 'node:fs';
import { bgzip } from '../../scripts/bgzip.js';
import { watchMemory } from '../../scripts/tab-memory.js';
import { once } from '../../src/base/once';
import { UNIT_SIZE } from '../../src/engine/association/units';
import { eGenesTask } from '../../src/engine/egenes/egenes';
import { randomStream } from '../../src/numerics/statistics/random';
import { simulateDense } from '../../src/simulate/dense';
import { normal, times } from '../../src/simulate/simulation';
import { mustRun } from '../support/command';
import { CONTROL_DONE, expect, test } from '../support/explorer';
import { holdUnits } from '../support/hold';
import { linkedGenotypes, matrixText, simulatedFiles } from '../support/studies';
import { samplesOf, vcfOf } from '../support/vcf';

// With two threads, four units are read ahead, and those after them find out what has become of the file.
test.beforeEach(({ context }) =>
  context.addInitScript(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 2 })),
);

const SCOPE = '20kb';

/** Its genes fill 16 units, each of which reads its own stretch of the file. */
const made = once(() => {
  const simulation = simulateDense({ samples: 60, variants: 3000, genes: 16 * UNIT_SIZE.genes }, 1);
  const { expression, genePositions } = simulatedFiles(simulation);
  return { expression, genePositions, vcf: bgzip(vcfOf(simulation.variants, samplesOf(expression))) };
});

const notice = (page) => page.getByRole('status', { name: 'Files needed' });

async function leaveOnDisk(page, explorer) {
  await page.getByText('Reading', { exact: true }).click();
  await page.getByLabel('Keep genotypes').selectOption('disk');
  await explorer.waitFor('left on disk');
}

/** Starts a scan of a study on disk, and holds it open once some of its parts have been stored. */
async function startScan(page, explorer, folder) {
  const { vcf, ...tables } = made();
  const files = { ...folder.writeAll(tables), genotypes: folder.write('genome.vcf.gz', vcf) };
  await explorer.add(Object.values(files));
  await expect(explorer.headline).toContainText('8,192 genes');
  await leaveOnDisk(page, explorer);
  await explorer.screen('eQTL scan');
  await page.getByLabel('Variants tested').selectOption('window');
  await explorer.type('On each side', SCOPE);
  const hold = await holdUnits(page, eGenesTask);
  await explorer.button('Run').click();
  await explorer.waitFor('Finding eGenes and their loci');
  await hold.passUntilStored();
  return { files, hold };
}

async function expectCommandsLoci(explorer, folder, files) {
  await explorer.waitFor(/genes with an eQTL/);
  await explorer.waitFor(CONTROL_DONE);
  await explorer.button(/^All \(/).click();
  await expect(explorer.figure('region').locator('svg text').first()).toBeAttached();
  mustRun('scan', { ...files, scope: SCOPE, keepGenotypes: 'memory', out: folder.path('out') });
  expect(await explorer.saveTable('loci')).toBe(folder.read('out', 'loci.tsv'));
}

test('a file with just too many variants for memory stays on disk unasked', async ({ explorer, folder }) => {
  const simulation = simulateDense({ samples: 60, variants: 1000, genes: 300 }, 1);
  const { expression, genePositions } = simulatedFiles(simulation);
  const [format, header, ...records] = vcfOf(simulation.variants, samplesOf(expression)).trim().split('\n');
  const fromAlleles = records.map((record) => record.slice(record.indexOf('\tA\t')));
  const lines = times(260_000, (i) => `22\t${100 * (i + 1)}\tsnp${i + 1}${fromAlleles[i % 1000]}`);
  const vcf = folder.write('genome.vcf.gz', bgzip(`${[format, header, ...lines].join('\n')}\n`, 1));
  await explorer.add([vcf, ...Object.values(folder.writeAll({ expression, genePositions }))]);
  await explorer.waitFor(/260,000 × 60, left on disk/);
  await expect(explorer.headline).toContainText('300 genes');
});

test('after a reload in mid-run the file is asked for, another is refused, and the run resumes', async ({
  page,
  explorer,
  folder,
}) => {
  const { files, hold } = await startScan(page, explorer, folder);
  await page.reload();
  await expect(notice(page)).toContainText('reads its genotypes from "genome.vcf.gz"');
  await explorer.waitFor('This run is waiting for "genome.vcf.gz"');

  const other = Buffer.from(made().vcf);
  // A block's time stamp: the size is the same, and the file is sound.
  other[4]++;
  await explorer.add({ name: 'genome.vcf.gz', mimeType: 'application/gzip', buffer: other });
  await expect(page.getByRole('alert')).toContainText('is not the file that this study was made from');
  await explorer.screen('eQTL scan');

  await notice(page).locator('input').setInputFiles(files.genotypes);
  await explorer.waitFor(/resumed at [1-9]/);
  await expect(notice(page)).toHaveCount(0);
  await hold.release();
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
  const { files, hold } = await startScan(page, explorer, folder);
  writeFileSync(files.genotypes, made().vcf.subarray(0, 10_000));
  await hold.release();
  await expect(notice(page)).toContainText('genome.vcf.gz: has changed since it was read');

  writeFileSync(files.genotypes, made().vcf);
  await hold.again();
  await notice(page).locator('input').setInputFiles(files.genotypes);
  await explorer.waitFor(/resumed at [1-9]/);
  await hold.reached();
  renameSync(files.genotypes, folder.path('renamed.vcf.gz'));
  await hold.release();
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
  await leaveOnDisk(page, explorer);
  await explorer.button('Run the usual analyses').click();
  await expect(page.locator('.overview')).toHaveCount(1);
  await explorer.button('Open Linear scan').click();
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
  await explorer.screen('eQTL scan');
  await explorer.button('Run').click();
  await explorer.waitFor('More than 20,000,000 tests pass their genes’ thresholds');
  await explorer.waitFor('Saved here');
  await expect(page.getByRole('alert')).toHaveCount(1);
  test.skip(process.platform !== 'linux', 'Only Linux tells a process’s peak memory.');
  expect(megabytes()).toBeLessThan(2000);
});
