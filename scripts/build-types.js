// Writes the library's type declarations, with the file extensions that Node's module resolution asks for.
import { execSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = 'dist/types';
rmSync(folder, { recursive: true, force: true });
execSync('tsc -p tsconfig.library.json', { stdio: 'inherit' });
for (const name of readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.d.ts'))) {
  const path = join(folder, name);
  writeFileSync(path, readFileSync(path, 'utf8').replace(/(from |import\()(['"])(\.\.?\/[^'"]+)\2/g, '$1$2$3.js$2'));
}
