// Makes the pages under docs/ part of the explorer, so that its manual works offline.
import { readdirSync, readFileSync } from 'node:fs';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import type { Plugin } from 'vite';
import { CONTENT_POLICY } from '../src/cli/content-policy.ts';

const markdown = new Marked(gfmHeadingId(), {
  walkTokens(token) {
    if (token.type === 'link') token.href = token.href.replace(/^(?:docs\/)?([\w-]+)\.md/, '$1.html');
  },
});

function page(text: string, links: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${/^# (.*)/.exec(text)?.[1]} · alteqtl</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="manual.css">
<nav aria-label="Manual"><a href="index.html"><strong>The alteqtl manual</strong></a>${links}</nav>
<main>${markdown.parse(text, { async: false }).replaceAll('<pre>', '<pre tabindex="0">')}</main>
</html>
`;
}

/** By file name. The first page is the README's table of the others. */
export function manualFiles(): Map<string, string> {
  const contents =
    readFileSync('README.md', 'utf8').match(/^\| (?:Page |-{3,}.*\n(?=\| \[)|\[.*\]\(docs\/).*$/gm) ?? [];
  const links = contents
    .map((row) => markdown.parseInline(/\[.*?\]\(docs\/.*?\)/.exec(row)?.[0] ?? '', { async: false }))
    .join('');
  const pages = readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name): [string, string] => [name.replace(/md$/, 'html'), page(readFileSync(`docs/${name}`, 'utf8'), links)]);
  return new Map([
    ['index.html', page(`# Manual\n\n${contents.join('\n')}`, links)],
    ...pages,
    ['manual.css', readFileSync('src/app/styles/manual.css', 'utf8')],
  ]);
}

export const manual: Plugin = {
  name: 'manual',
  generateBundle() {
    for (const [name, source] of manualFiles()) this.emitFile({ type: 'asset', fileName: `manual/${name}`, source });
  },
  configureServer({ middlewares }) {
    middlewares.use('/manual/', ({ url = '' }, response, next) => {
      const source = manualFiles().get(url.slice(1));
      if (source === undefined) next();
      else response.setHeader('Content-Type', url.endsWith('.css') ? 'text/css' : 'text/html').end(source);
    });
  },
};
