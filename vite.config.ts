import react from '@vitejs/plugin-react';
import type { Plugin, UserConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig } from 'vitest/config';
import { manual } from './scripts/manual.ts';
import { CONTENT_POLICY } from './src/cli/content-policy.ts';

/** A static host sends no policy header, so the built page carries its own. */
const contentPolicy: Plugin = {
  name: 'content-policy',
  apply: 'build',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_POLICY },
      injectTo: 'head-prepend',
    },
  ],
};

const explorer: UserConfig = {
  base: './',
  plugins: [
    react(),
    contentPolicy,
    manual,
    // Everything is fetched on the first visit, so that all of it works offline.
    VitePWA({
      manifest: false,
      injectRegister: 'script-defer',
      workbox: { globPatterns: ['**/*.{html,js,css,svg,woff2,ttf}'], clientsClaim: true, navigateFallback: null },
    }),
  ],
  worker: { format: 'es' },
  build: {
    outDir: 'dist/explorer',
    license: { fileName: 'licences.md' },
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    // jsPDF would load these to draw HTML, which is never asked of it.
    rolldownOptions: { external: ['html2canvas', 'dompurify', 'canvg'] },
  },
};

/** The command, with its dependencies bundled in. */
const command: UserConfig = {
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    outDir: 'dist/node',
    license: { fileName: 'licences.md' },
    target: 'node20',
    rolldownOptions: {
      input: { cli: 'src/cli/main.ts', index: 'src/library/index.ts', worker: 'src/library/node-worker.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
};

/** The calibration studies, which `npm run test:full` runs. */
const FULL_TIER = '{src,test}/**/*.full.test.{ts,tsx}';

export default defineConfig(({ isSsrBuild }) => ({
  ...(isSsrBuild ? command : explorer),
  logLevel: 'warn',
  test: {
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'quick', include: ['{src,test}/**/*.test.{ts,tsx}'], exclude: [FULL_TIER] } },
      { extends: true, test: { name: 'full', include: [FULL_TIER], testTimeout: 600_000 } },
    ],
  },
}));
