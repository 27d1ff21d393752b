// Gets what the tests need and the machine lacks: a Chromium, and Snakemake where Debian's can be installed.
import { execSync } from 'node:child_process';
import which from 'which';
import { canInstallPackages, installPackages } from './debian.js';
import { findBrowser } from './find-browser.js';

const lacking = [
  ...(findBrowser() ? [] : ['chromium', 'fonts-liberation']),
  ...(which.sync('snakemake', { nothrow: true }) ? [] : ['snakemake']),
];
if (lacking.length > 0 && canInstallPackages()) installPackages(lacking);
if (!findBrowser()) execSync('npx playwright install chromium', { stdio: 'inherit' });
