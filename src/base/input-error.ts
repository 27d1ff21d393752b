/** A fault in the user's files or settings. Its message is all that the user needs to see. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The message for the user. Errors that cross from a worker keep their name but lose their class. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.name === 'InputError' ? error.message : `Unexpected ${error.name}: ${error.message}`;
}
