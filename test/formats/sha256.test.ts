import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { sha256Of } from '../../src/base/sha256';
import { sourceOf } from '../support/studies';

test('files hashed at the same time each get their own SHA-256', async () => {
  const contents = [0, 3, 2_500_001, 3_000_000].map((size) => Buffer.alloc(size, `file of ${size}`));
  expect(await Promise.all(contents.map((content) => sha256Of(sourceOf(content).bytes())))).toEqual(
    contents.map((content) => createHash('sha256').update(content).digest('hex')),
  );
});
