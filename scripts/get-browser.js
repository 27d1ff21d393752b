// Gets a Chromium for the browser tests, where the machine has none.
import { execSync } from 'node:child_process';
import { canInstallPackages, installPackages } from './debian.js';
import { findBrowser } from './find-browser.js';

if (!findBrowser() && canInstallPackages()) installPackages(['chromium', 'fonts-liberation']);
if (!findBrowser()) execSync('npx playwright install chromium', { stdio: 'inherit' });
