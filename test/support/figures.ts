import { expect } from 'vitest';
import { svgFile } from '../../src/plot/kit/svg-file';

/** The stored SVGs open in any viewer. After a change that is meant, look at them and update with `vitest -u`. */
export const expectAsStored = (figure) =>
  expect(svgFile(figure, { width: 480, height: 320 })).toMatchFileSnapshot(`snapshots/${figure.name}.svg`);
