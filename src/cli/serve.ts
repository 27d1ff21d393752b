import { once } from 'node:events';
import { type Server, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { InputError } from '../base/input-error';
import { optionalNumber } from '../base/setting';
import { CONTENT_POLICY } from './content-policy';

const USUAL_PORT = 4815;
const EXPLORER_FOLDER = '../explorer';

export const SERVE_SETTINGS = {
  port: optionalNumber({
    label: 'Port',
    help: `Serve on this port. By default ${USUAL_PORT}, or any free one if that is taken.`,
    range: { min: 0, max: 65_535, whole: true },
  }),
};

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
}

/** Serves the built explorer to this machine alone, and returns its address. */
export async function serve(port: number | null): Promise<string> {
  const server = createServer(
    sirv(fileURLToPath(new URL(EXPLORER_FOLDER, import.meta.url)), {
      etag: true,
      setHeaders(response) {
        // A worker obeys the policy in its own script's headers, not the one in the page.
        response.setHeader('Content-Security-Policy', CONTENT_POLICY);
        response.setHeader('Cache-Control', 'no-cache');
      },
    }),
  );
  await listen(server, port ?? USUAL_PORT).catch((error: Error) => {
    if (port !== null) {
      throw new InputError(`Port ${port} cannot be used (${error.message}). Choose another with --port.`);
    }
    return listen(server, 0);
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
