import { useQuery } from '@tanstack/react-query';
import { useId, useState, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { answerKey, dropDraft } from '@/components/state/drafts';
import { dispatch } from '@/components/state/notices';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { lazyView } from '@/components/ui/lazy-view';
import { rich } from '@/components/ui/rich';
import { Visible } from '@/components/ui/visible';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { parseJson, stringifyJson } from '@/lib/json/text';
import type { JsonObject } from '@/lib/json/value';

const Elicitation = lazyView(async () => (await import('./elicitation')).Elicitation);
const Sampling = lazyView(async () => (await import('./sampling')).Sampling);

/** The next question takes the place of the last, so for a moment it accepts no click or key. */
const PAUSE_MS = 400;

/** Shows the oldest open question. The dialog is not modal, so History and Cancel stay usable. */
export function QuestionDialog({
  connection: { id: connection, questions, handshake },
}: {
  connection: ConnectionState;
}): ReactElement | null {
  const heading = useId();
  const [isPaused, setPaused] = useState(false);
  const { id = 0, method } = questions[0] ?? {};
  const { data: params } = useQuery({
    queryKey: ['question', connection, id],
    queryFn: async () => parseJson(await ask('question', { connection, id })),
    enabled: method !== undefined,
  });
  if (method === undefined || params === undefined) return null;

  const draftKey = answerKey(connection, id);
  const onAnswered = (): void => {
    dropDraft(draftKey);
    setPaused(true);
    setTimeout(setPaused, PAUSE_MS, false);
  };
  const answer = (result?: JsonObject): void => {
    dispatch('answer', { connection, id, result: result && stringifyJson(result) });
    onAnswered();
  };
  const isSampling = method === 'sampling/createMessage';
  const View = isSampling ? Sampling : Elicitation;
  const server = <Visible>{handshake?.serverName ?? t`The server`}</Visible>;
  return (
    <div
      role="dialog"
      aria-labelledby={heading}
      className="fixed top-13 right-2 z-20 flex max-h-[calc(100dvh-4rem)] w-[max(24rem,35vw)] flex-col rounded-lg border border-accent bg-page shadow-xl"
    >
      <div className="flex items-baseline gap-2 px-3.5 pt-2.5">
        <h2 id={heading} className="truncate font-semibold">
          {isSampling ? rich`${server} asks for a model’s answer` : rich`${server} asks you`}
        </h2>
        <span className="code ml-auto shrink-0 text-muted">
          {questions.length > 1 ? t`1 of ${questions.length}` : method}
        </span>
      </div>
      <ErrorBoundary key={id}>
        <fieldset disabled={isPaused} className="contents">
          <View
            params={params}
            draftKey={draftKey}
            answer={answer}
            question={{ connection, id }}
            onAnswered={onAnswered}
          />
        </fieldset>
      </ErrorBoundary>
    </div>
  );
}
