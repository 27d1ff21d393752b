/** A step of reading that needs only one piece of the file, and so can be done on any thread. */
export interface Chore<About, Part> {
  name: string;
  run(bytes: Uint8Array, about: About): Part | Promise<Part>;
  /** The part's memory, which moves to the reading thread. */
  owned(part: Part): ArrayBufferLike[];
}

/** Threads that help the reading one. */
export interface Crew {
  size: number;
  /** Takes the whole memory behind `bytes` away from the caller. */
  run<About, Part>(chore: Chore<About, Part>, bytes: Uint8Array, about: About): Promise<Part>;
}

export const ALONE: Crew = { size: 0, run: async (chore, bytes, about) => chore.run(bytes, about) };

const PIECES_FOR_A_THREAD = 3;

/** Starts enough pieces ahead to keep the crew busy, and gives their parts in order. */
export async function* inOrder<Piece, Part>(
  pieces: AsyncIterable<Piece>,
  crew: Crew,
  start: (piece: Piece) => Promise<Part>,
): AsyncGenerator<Part> {
  const started: Promise<Part>[] = [];
  for await (const piece of pieces) {
    const part = start(piece);
    // A failure is heard in its turn, unless reading has stopped by then.
    part.catch(() => {});
    if (started.push(part) > PIECES_FOR_A_THREAD * crew.size) yield* started.splice(0, 1);
  }
  yield* started;
}
