import { defineConfig } from '@playwright/test';
import { findBrowser } from './scripts/find-browser.js';

export default defineConfig({
  testMatch: ['test/browser/*.spec.ts', 'src/analyses/*/test/*.spec.ts'],
  // Each test already uses every core.
  workers: 1,
  timeout: 900_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: 30_000,
    launchOptions: { executablePath: findBrowser() },
  },
});
