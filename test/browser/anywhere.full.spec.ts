import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { resolve } from 'node:path';
import sirv from 'sirv';
import { bgzip } from '../../scripts/bgzip.js';
import { CONTROL_DONE, expect, explorerOn, test } from '../support/explorer';
import { longVcf } from '../support/long-vcf';

const ROOT = resolve(import.meta.dirname, '../..');

test('the explorer works from a plain host under a sub-path, and then offline', async ({ page, folder }) => {
  const files = sirv(`${ROOT}/dist/explorer`);
  const host = createServer((request, response) => {
    request.url = request.url.startsWith('/lab/tools/') ? request.url.slice('/lab/tools'.length) : '/absent';
    files(request, response);
  }).listen(0, '127.0.0.1');
  await once(host, 'listening');
  await page.goto(`http://127.0.0.1:${host.address().port}/lab/tools/`);
  await page.evaluate(() => navigator.serviceWorker.ready);
  host.close().closeAllConnections();

  await page.reload();
  const explorer = explorerOn(page);
  await explorer.example(/Planted pairs/);
  await explorer.waitFor(CONTROL_DONE);
  await explorer.screen('Gene');
  await explorer
    .figure('region')
    .getByRole('button', { name: /as PDF/ })
    .click();
  expect(String(await explorer.save(explorer.button('Save PDF')))).toMatch(/^%PDF/);

  // A long file is read by workers that a worker starts.
  const { lines, expression } = longVcf();
  const vcf = bgzip(lines.join(''), 1);
  expect(vcf.length).toBeGreaterThan(500_000);
  await explorer.visitAfresh();
  await explorer.add([folder.write('long.vcf.gz', vcf), folder.write('expression.tsv', expression)]);
  await explorer.waitFor('VCF · 12,000 × 100');
});

const PROGRAM = `import { analyse, InputError, openStudy } from 'alteqtl';
const study = await openStudy({ genotypes: 'study/genotypes.tsv', expression: 'study/expression.tsv' }, { minCarriers: 3 });
const { tables } = await analyse('lasso', study, { models: 20 }, { threads: 2 });
// @ts-expect-error: the types know each analysis's settings
const refusal: unknown = await analyse('scan', study, { models: 20 }).catch((error: unknown) => error);
console.log(JSON.stringify({ tsv: tables.pairs.tsv(), first: tables.pairs.rows()[0], isRefused: refusal instanceof InputError }));
`;

test('the packed package serves the explorer, runs the command, and is a typed library', async ({ page, folder }) => {
  const run = (command) => execSync(command, { cwd: folder.path(), encoding: 'utf8', stdio: 'pipe' });
  folder.write('package.json', '{ "type": "module" }');
  const tarball = run(`npm pack --ignore-scripts --silent "${ROOT}"`).trim().split('\n').at(-1);
  run(`npm install --offline --no-audit ./${tarball}`);

  run('npx --no alteqtl simulate pairs --genes 40 --out study');
  run('npx --no alteqtl lasso --genotypes study/genotypes.tsv --expression study/expression.tsv --models 20 --out out');
  folder.write('use.ts', PROGRAM);
  run(`"${ROOT}/node_modules/.bin/tsc" --strict --module nodenext --target es2023 use.ts`);
  expect(JSON.parse(run('node use.js'))).toMatchObject({
    tsv: folder.read('out', 'pairs.tsv'),
    first: { supported: true, q: expect.any(Number), symbol: null },
    isRefused: true,
  });

  const server = spawn(folder.path('node_modules/.bin/alteqtl'), ['--port', '0']);
  try {
    await page.goto(/http\S+/.exec(String(await once(server.stdout, 'data')))[0]);
    await explorerOn(page).example(/Lasso paper’s simulation/);
    await expect(explorerOn(page).rows('groups')).toHaveCount(1);
  } finally {
    server.kill();
  }
});
