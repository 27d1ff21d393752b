import { createServer } from 'node:http';
import { lassoTask } from '../../src/analyses/lasso/task';
import { simulatePairs } from '../../src/simulate/pairs';
import { CONTROL_DONE, expect, expectExports, test } from '../support/explorer';
import { holdUnits } from '../support/hold';
import { simulatedFiles } from '../support/studies';

test('Cancel, then Run, works; bad input and changed settings leave the result in place', async ({
  page,
  explorer,
  folder,
}) => {
  const files = folder.writeAll(simulatedFiles(simulatePairs({ samples: 51, variants: 139, genes: 200 }, 2)));
  await explorer.add(Object.values(files));
  await explorer.screen('Alternative eQTLs');
  const hold = await holdUnits(page, lassoTask);
  await explorer.button('Run').click();
  await hold.reached();
  await explorer.button('Cancel').click();
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await expect(explorer.headline).toHaveCount(0);
  await hold.release();
  await explorer.button('Run').click();
  await explorer.waitFor(CONTROL_DONE);
  const headline = await explorer.headline.innerText();

  await explorer.add(folder.write('expression-2.tsv', 'id\ts01\ts02\ng1\t1.5\t2.5\ng2\t1.5\n'));
  await explorer.button('It replaces the expression').click();
  await expect(page.getByRole('alert')).toContainText('expression-2.tsv, line 3');
  await explorer.button('Undo these changes').click();
  await explorer.screen('Alternative eQTLs');
  await expect(explorer.headline).toHaveText(headline);
  await expect(page.locator('.notice')).toHaveCount(0);

  await explorer.screen('Study');
  await explorer.choose('Transform', 'none');
  await explorer.screen('Alternative eQTLs');
  await explorer.waitFor('The study’s settings have changed');
});

test('no request leaves the origin, and the policy would stop one, from the page or a worker', async ({
  page,
  explorer,
  server,
}) => {
  let reached = 0;
  const other = createServer((_, response) => response.end(String(++reached)));
  await new Promise((done) => other.listen(0, '127.0.0.1', done));
  const target = `http://127.0.0.1:${other.address().port}/`;
  await explorer.example(/Planted pairs/);
  await explorer.waitFor(CONTROL_DONE);
  await expectExports(page, explorer, 'weight-scatter');
  expect(explorer.requests.some((url) => url.includes('worker'))).toBe(true);
  expect(explorer.requests.filter((url) => !url.includes(server.url))).toEqual([]);

  const attempt = (url) =>
    fetch(url, { mode: 'no-cors' }).then(
      () => 'sent',
      () => 'refused',
    );
  expect(await page.evaluate(attempt, target)).toBe('refused');
  expect(await page.workers().at(-1).evaluate(attempt, target)).toBe('refused');
  expect(reached).toBe(0);
  explorer.requests.length = 0;
  other.close();
});
