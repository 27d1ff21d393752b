import { explain } from './input-error';

/** A value, or the reason that the user's files give none. */
export function attempt<Value>(compute: () => Value): { value?: Value; problem?: string } {
  try {
    return { value: compute() };
  } catch (error) {
    return { problem: explain(error) };
  }
}
