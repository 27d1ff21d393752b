import { execSync } from 'node:child_process';
import which from 'which';

export function canInstallPackages() {
  return process.getuid?.() === 0 && which.sync('apt-get', { nothrow: true }) !== null;
}

export function installPackages(names) {
  execSync(`apt-get update && apt-get install -y --no-install-recommends ${names.join(' ')}`, {
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}
