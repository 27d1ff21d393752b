// A whole genome in the tab, and how the command's time and memory grow. Names after `genome` choose parts of it.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { inExplorer } from './browser.js';
import { scratch } from './data.js';
import { genomeStudy } from './genome-data.js';
import { alteqtl, median } from './measure.js';

const GENES = 20_000;
const REGIONS_TIMED = 10;

async function timeRegion(page, gene) {
  const started = performance.now();
  await page.getByRole('searchbox', { name: 'Go to a name or a place' }).fill(gene);
  await page.keyboard.press('Enter');
  await page
    .locator('[data-figure=region]', { hasText: new RegExp(`of ${gene}’s`) })
    .locator('svg text')
    .first()
    .waitFor();
  return (performance.now() - started) / 1000;
}

export async function genomeInTab(format, look = async () => {}) {
  const { genotypes, expression } = genomeStudy(500, 5_000_000, GENES, format);
  const profile = scratch('genome-profile');
  rmSync(profile, { recursive: true, force: true });
  const figures = await inExplorer(async (page, peak) => {
    const started = performance.now();
    const seconds = () => (performance.now() - started) / 1000;
    await page
      .locator('input[type=file]')
      .first()
      .setInputFiles([...genotypes, expression]);
    await page.locator('.headline.ready').waitFor();
    const loaded = seconds();
    await look(page, 'study');
    await page.getByRole('navigation').getByRole('button', { name: 'Scan' }).click();
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    const headline = await page.locator('.headline h2').innerText();
    const [done, atResult] = [seconds(), peak()];
    await page.getByRole('button', { name: 'Cancel' }).click();
    await page.getByText('Saved here').waitFor();
    await look(page, 'scan');
    const regions = [];
    for (let i = 0; i < REGIONS_TIMED; i++) {
      regions.push(await timeRegion(page, `gene${1 + (i * GENES) / REGIONS_TIMED + i}`));
    }
    await look(page, 'gene');
    return { loaded, done, headline, atResult, regions };
  }, profile);
  const { loaded, done, headline, atResult, megabytes, regions } = figures;
  console.log(
    `  ${format}: loaded in ${loaded.toFixed(0)} s, done in ${done.toFixed(0)} s and ${atResult.toFixed(0)} MB (${megabytes.toFixed(0)} MB once saved, with the regions); ` +
      `a region in ${median(regions).toFixed(2)} s, at worst ${Math.max(...regions).toFixed(2)} s\n    ${headline}`,
  );
}

function command(name, [samples, variants, genes], options = {}) {
  const { genotypes, expression } = genomeStudy(samples, variants, genes);
  const out = scratch('genome');
  const { wall, megabytes } = alteqtl(name.split(' '), {
    genotypes: genotypes[0],
    expression,
    scope: '1Mb',
    out,
    ...options,
  });
  const { seconds, counts } = JSON.parse(readFileSync(join(out, 'run.json'), 'utf8'));
  console.log(
    `  ${name}, ${samples} × ${variants} × ${genes}: ${wall.toFixed(0)} s, of which ${seconds.read.toFixed(0)} reading; ${megabytes.toFixed(0)} MB; ${counts.variants} variants kept`,
  );
}

/** Joint fits of every gene would take hours, so they are of some. An odd step takes genes with and without a cause. */
const someGenes = (count) => Array.from({ length: count }, (_, i) => `gene${i * (GENES / count - 1) + 1}`).join();

export async function reportGenome(asked) {
  const wants = (part) => asked.includes(part) || asked.length === 1;
  for (const format of ['bed', 'pgen', 'vcf'].filter((name) => wants(`tab-${name}`))) {
    if (format === 'bed' || which.sync('plink2', { nothrow: true })) await genomeInTab(format);
    else console.log(`  ${format}: PLINK 2 writes these files, and is not installed.`);
  }
  for (const [name, options] of Object.entries({
    scan: {},
    sets: { genes: someGenes(500) },
    lasso: { genes: someGenes(250) },
  })) {
    for (const variants of wants(`growth-${name}`) ? [300_000, 3_000_000] : []) {
      command(name, [500, variants, GENES], options);
    }
  }
  for (const samples of wants('samples') ? [125, 500, 2000] : []) command('scan', [samples, 300_000, 2000]);
  if (wants('ten-million')) command('mrmr --supported-only', [100, 10_000_000, GENES]);
}
