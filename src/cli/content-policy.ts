/** Genotypes are personal data: the browser itself refuses any request that would leave the page's origin. */
export const CONTENT_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  // The bgzip library fetches its WebAssembly from a data: address inside its own script.
  "connect-src 'self' data:",
  "img-src 'self' blob: data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
