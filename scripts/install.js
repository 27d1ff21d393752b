// Installs the locked dependencies, unless this lock file is already installed.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const stamp = 'node_modules/.installed-lock.json';
const lock = readFileSync('package-lock.json', 'utf8');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lock) {
  execSync('npm ci --ignore-scripts --include=dev --global=false --dry-run=false', { stdio: 'inherit' });
  writeFileSync(stamp, lock);
}
