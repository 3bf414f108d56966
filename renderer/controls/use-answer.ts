import { useEffect, useRef, useState } from 'react';

/**
 * The latest answer to a question that changes often. `ask` must keep its identity while the question stays the same.
 * One question is in flight at a time, and only the newest waits behind it.
 */
export function useAnswer<T>(ask: () => Promise<T>): T | undefined {
  const [answer, setAnswer] = useState<T>();
  const inFlight = useRef(Promise.resolve());
  useEffect(() => {
    let isNewest = true;
    inFlight.current = inFlight.current.then(async () => {
      if (isNewest) setAnswer(await ask().catch(() => undefined));
    });
    return () => {
      isNewest = false;
    };
  }, [ask]);
  return answer;
}
