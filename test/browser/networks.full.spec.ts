import { simulatePairs } from '../../src/simulate/pairs';
import { CONTROL_DONE, expect, test } from '../support/explorer';
import { simulatedFiles } from '../support/studies';

/** Of a saved network: its zoom, and whether each node lies inside the picture. */
function measure(svg) {
  const [width, height] = /viewBox="0 0 (\d+) (\d+)/.exec(svg).slice(1).map(Number);
  const [x, y, zoom] = /translate\((\S+) (\S+)\) scale\((\S+)\)/.exec(svg).slice(1).map(Number);
  const nodes = [...svg.matchAll(/data-node="[^"]*" transform="translate\((\S+) (\S+)\)/g)];
  const isInside = ([, across, down]) =>
    Math.abs(x + zoom * across - width / 2) < width / 2 - 60 * zoom &&
    Math.abs(30 + y + zoom * down - height / 2) < height / 2 - 16 * zoom;
  return { zoom, nodes: nodes.length, isWhole: nodes.every(isInside), isFaded: svg.includes('opacity="0.3"') };
}

test('a saved network has the chosen components, whole and legible; a search reaches past those drawn', async ({
  page,
  explorer,
  folder,
}) => {
  await explorer.add(
    Object.values(folder.writeAll(simulatedFiles(simulatePairs({ samples: 51, variants: 139, genes: 1200 }, 1)))),
  );
  await explorer.screen('Alternative eQTLs');
  await explorer.button('Run').click();
  await explorer.waitFor(CONTROL_DONE);
  await explorer.button(/^All \(/).click();
  await explorer.type('Weight correlation (c1)', -0.2);
  await explorer.tab('Lasso pairs');
  const pairs = (await explorer.saveTable('pairs'))
    .trim()
    .split('\n')
    .map((line) => line.split('\t')[0]);
  await explorer.tab('Network');
  const all = measure(String(await explorer.saveFigure('alternative-network', 'SVG')));
  expect(all).toMatchObject({ isWhole: true, isFaded: false, nodes: await page.locator('[data-node]').count() });
  expect(all.zoom).toBeGreaterThanOrEqual(0.72);

  const undrawn = pairs.findLast((gene) => pairs.indexOf(gene) > 800);
  await expect(page.locator(`[data-node="gene:${undrawn}"]`)).toHaveCount(0);
  await page.getByRole('combobox', { name: /Find a gene/ }).fill(undrawn);
  await page.keyboard.press('Enter');
  await explorer.figure('alternative-network').evaluate((card) => card.scrollIntoView());
  await expect(page.locator(`[data-node="gene:${undrawn}"]`)).toBeInViewport();

  await explorer.button(/^Significant \(/).click();
  await page.getByRole('combobox', { name: /Find a gene/ }).fill(pairs[1]);
  await page.keyboard.press('Enter');
  await expect(explorer.figure('weight-trajectories')).toContainText(`fits of ${pairs[1]}`);
  const chosen = String(await explorer.saveFigure('alternative-network', 'SVG'));
  expect(chosen).toContain(`gene:${pairs[1]}`);
  expect(measure(chosen)).toMatchObject({ isWhole: true, isFaded: false });
  expect(measure(chosen).nodes).toBeLessThan(all.nodes);
});

test('a click on a set opens a set of a gene that it points to', async ({ page, explorer }) => {
  await explorer.example(/Dense SNPs/);
  await explorer.waitFor(CONTROL_DONE);
  await explorer.tab('Network');
  await explorer.button('Show all').click();
  const links = (
    await page.locator('[data-link]').evaluateAll((all) => all.map(({ dataset }) => JSON.parse(dataset.link)))
  ).filter(([, to]) => to.startsWith('gene:'));
  expect(links.length).toBeGreaterThan(10);
  for (const [set] of links.slice(-10)) {
    await page.locator(`[data-node="${set}"]`).dispatchEvent('click');
    const genes = links.filter(([from]) => from === set).map(([, to]) => to.slice('gene:'.length));
    await expect(page.getByRole('region', { name: 'Selection' })).toContainText(
      new RegExp(`(${genes.join('|')})(?!\\d)`),
    );
  }
});
