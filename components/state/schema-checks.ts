import { useEffect, useMemo, useState } from 'react';
import { stringifyJson } from '@/lib/json/text';
import type { Json } from '@/lib/json/value';
import type { SchemaAnswer, SchemaJob } from './schema-worker';

// A server's schema can hold a pattern that backtracks without end, so it runs in a worker that is
// ended when it takes too long.
const TIME_LIMIT_MS = 3000;
const TOO_SLOW = {
  failure: 'It took over 3 seconds, as a pattern that backtracks without end does.',
};

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

function perform(job: SchemaJob): Promise<SchemaAnswer> {
  const current = (worker ??= new Worker(new URL('./schema-worker.ts', import.meta.url)));
  return new Promise((resolve) => {
    let timer: number | undefined;
    const giveUp = (answer: SchemaAnswer): void => {
      current.terminate();
      worker = undefined;
      resolve(answer);
    };
    current.onerror = () => {
      giveUp({ failure: 'The checker could not be loaded.' });
    };
    current.onmessage = ({ data }: MessageEvent<SchemaAnswer | 'started'>) => {
      clearTimeout(timer);
      if (data === 'started') timer = window.setTimeout(giveUp, TIME_LIMIT_MS, TOO_SLOW);
      else resolve(data);
    };
    current.postMessage(job);
  });
}

/** Jobs run one at a time. One that is unwanted by its turn is skipped. */
function enqueue(job: () => SchemaJob | undefined): Promise<SchemaAnswer> {
  const answer = queue.then(() => {
    const wanted = job();
    return wanted ? perform(wanted) : {};
  });
  queue = answer;
  return answer;
}

export function makeExample(schema: Json): Promise<SchemaAnswer> {
  return enqueue(() => ({ schema: stringifyJson(schema) }));
}

/** How a value breaks its schema. The last answer stands until the next one is ready. */
export function useSchemaCheck(schema: Json | undefined, value: Json | undefined): SchemaAnswer {
  const [answer, setAnswer] = useState<SchemaAnswer>({});
  const schemaText = useMemo(
    () => (schema === undefined ? undefined : stringifyJson(schema)),
    [schema],
  );
  const isCheckable = schemaText !== undefined && value !== undefined;
  useEffect(() => {
    if (!isCheckable) return;
    let wanted = true;
    void enqueue(() =>
      wanted ? { schema: schemaText, value: stringifyJson(value) } : undefined,
    ).then((latest) => {
      if (wanted) setAnswer(latest);
    });
    return () => {
      wanted = false;
    };
  }, [isCheckable, schemaText, value]);
  return isCheckable ? answer : {};
}
