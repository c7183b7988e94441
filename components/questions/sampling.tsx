import { useMemo, type ReactElement } from 'react';
import { useArguments } from '@/components/call/use-arguments';
import { Message } from '@/components/content/result-content';
import { SchemaForm } from '@/components/schema-form/schema-form';
import { Button } from '@/components/ui/button';
import { Facts } from '@/components/ui/facts';
import { Paged } from '@/components/ui/paged';
import { t } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { arrayAt, objectAt, stringAt } from '@/lib/json/value';
import { BLANK_ANSWER, samplingAnswerSchema, samplingResult } from '@/lib/protocol/sampling';
import { excerpt } from '@/lib/text/plain';
import { ModelAnswer } from './model-answer';
import { QuestionFrame, type QuestionProps } from './question-frame';

const NOT_SETTINGS = ['messages', 'tools', '_meta'];

export function Sampling({ params, draftKey, answer, ...byModel }: QuestionProps): ReactElement {
  const schema = useMemo(() => samplingAnswerSchema(params), [params]);
  const draft = useArguments(draftKey, schema, BLANK_ANSWER);
  const settings = Object.entries(objectAt(params) ?? {}).filter(
    ([key]) => !NOT_SETTINGS.includes(key),
  );
  const tools = (arrayAt(params, 'tools') ?? []).map(
    (tool) =>
      [t`tool ${stringAt(tool, 'name') ?? ''}`, stringAt(tool, 'description') ?? ''] as const,
  );

  const question = (
    <>
      <div className="border-b px-3.5 py-2">
        <Facts
          facts={[
            ...settings.map(
              ([key, value]) =>
                [key, excerpt(stringAt(value) ?? stringifyJson(value), 2000)] as const,
            ),
            ...tools,
          ]}
        />
      </div>
      <Paged items={arrayAt(params, 'messages') ?? []} pageSize={50}>
        {(message, index) => <Message key={index} message={message} />}
      </Paged>
      <h3 className="px-3.5 pt-2 font-semibold">{t`Answer as the model`}</h3>
      <SchemaForm {...draft.form} />
    </>
  );
  return (
    <QuestionFrame params={params} question={question} footer={<ModelAnswer {...byModel} />}>
      <Button
        look="primary"
        onClick={() => {
          if (!draft.brokenFields.refuse()) answer(samplingResult(draft.value));
        }}
      >
        {t`Send answer`}
      </Button>
      <Button
        onClick={() => {
          answer();
        }}
      >
        {t`Reject`}
      </Button>
    </QuestionFrame>
  );
}
