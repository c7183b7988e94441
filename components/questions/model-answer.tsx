import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { ModelPicker } from '@/components/model/model-picker';
import { ask } from '@/components/state/bridge';
import { useModels } from '@/components/state/models';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { localize, t } from '@/lib/i18n/text';
import type { ModelChoice } from '@/lib/model/choice';
import type { QuestionProps } from './question-frame';

/** The click is the user's approval. The model's reply then goes to the server as it is. */
export function ModelAnswer({
  question,
  onAnswered,
}: Pick<QuestionProps, 'question' | 'onAnswered'>): ReactElement {
  const { current } = useModels();
  const {
    mutate,
    isPending,
    data: diagnosis,
    error,
  } = useMutation({
    mutationFn: (choice: ModelChoice) => ask('answerWithModel', { ...question, choice }),
    onSuccess(failure) {
      if (!failure) onAnswered();
    },
  });
  return (
    <div className="shrink-0 space-y-2 border-t px-3.5 py-2">
      {diagnosis && <DiagnosisView diagnosis={diagnosis} isBrief />}
      {error && <Callout tone="bad" title={localize(error.message)} />}
      <div className="flex items-center gap-2">
        <Button
          disabled={!current || isPending}
          onClick={() => {
            if (current) mutate(current);
          }}
        >
          {isPending ? t`The model is answering…` : t`Let the model answer`}
        </Button>
        <ModelPicker />
      </div>
    </div>
  );
}
