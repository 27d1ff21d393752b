import { useEffect, useState } from 'react';
import { explain } from '../../base/input-error';
import { Cancelled } from '../../engine/threads/thread';

export type Answer<Value> =
  | { state: 'waiting'; value?: undefined }
  | { state: 'failed'; problem: string; value?: undefined }
  | { state: 'done'; value: Value };

/** The answer to a request, asked again whenever `request` is another function. An answer to an older one is never shown. */
export function useRequest<Value>(request: (() => Promise<Value>) | undefined): Answer<Value> {
  const [last, setLast] = useState<{ request: unknown; answer: Answer<Value> }>();
  useEffect(() => {
    let isCurrent = true;
    const settle = (answer: Answer<Value>): void => {
      if (isCurrent) setLast({ request, answer });
    };
    request?.().then(
      (value) => settle({ state: 'done', value }),
      (error: unknown) => error instanceof Cancelled || settle({ state: 'failed', problem: explain(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [request]);
  return last && last.request === request ? last.answer : { state: 'waiting' };
}
