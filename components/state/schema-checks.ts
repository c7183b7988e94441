import { useEffect, useMemo, useState } from 'react';
import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import type { Json } from '@/lib/json/value';
import type { SchemaAnswer, SchemaJob } from './schema-worker';

// A server's schema can hold a pattern that backtracks without end, so it runs in a worker that is
// ended when it takes too long.
const TIME_LIMIT_MS = 3000;
const TOO_SLOW = {
  failure: msg`It took over 3 seconds, probably because a pattern backtracks without end.`,
};

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

function perform(job: SchemaJob): Promise<SchemaAnswer> {
  const current = (worker ??= new Worker(new URL('./schema-worker.ts', import.meta.url)));
  return new Promise((resolve) => {
    let timer: number | undefined;
    const stopWorker = (answer: SchemaAnswer): void => {
      current.terminate();
      worker = undefined;
      resolve(answer);
    };
    current.onerror = () => {
      stopWorker({ failure: msg`The checker could not be loaded.` });
    };
    current.onmessage = ({ data }: MessageEvent<SchemaAnswer | 'started'>) => {
      clearTimeout(timer);
      if (data === 'started') timer = window.setTimeout(stopWorker, TIME_LIMIT_MS, TOO_SLOW);
      else resolve(data);
    };
    current.postMessage(job);
  });
}

/** Jobs run one at a time. A job is skipped if `job` returns undefined when its turn comes. */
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

/** Validates a value against its schema. The previous result is returned until the next is ready. */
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
