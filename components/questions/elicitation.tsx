import { useMemo, type ReactElement } from 'react';
import { useArguments } from '@/components/call/use-arguments';
import { OutsideAddress } from '@/components/content/outside-address';
import { SchemaForm } from '@/components/schema-form/schema-form';
import { useSchemaCheck } from '@/components/state/schema-checks';
import { Button } from '@/components/ui/button';
import { Visible } from '@/components/ui/visible';
import { t } from '@/lib/i18n/text';
import { objectAt, stringAt } from '@/lib/json/value';
import { prefilledContent } from '@/lib/protocol/elicitation';
import { isWebAddress } from '@/lib/text/web-address';
import { QuestionFrame, type QuestionProps } from './question-frame';

export function Elicitation(props: QuestionProps): ReactElement {
  return stringAt(props.params, 'mode') === 'url' ? <ByUrl {...props} /> : <ByForm {...props} />;
}

function ByForm({ params, draftKey, answer }: QuestionProps): ReactElement {
  const schema = useMemo(() => objectAt(params, 'requestedSchema') ?? { type: 'object' }, [params]);
  const content = useArguments(draftKey, schema, prefilledContent(params));
  const { faults } = useSchemaCheck(schema, content.value);
  const question = (
    <>
      <Message params={params} />
      <SchemaForm {...content.form} faults={faults} />
    </>
  );
  return (
    <QuestionFrame params={params} question={question}>
      <Button
        look="primary"
        onClick={() => {
          if (!content.brokenFields.refuse()) answer({ action: 'accept', content: content.value });
        }}
      >
        {t`Accept`}
      </Button>
      <Refusals answer={answer} />
    </QuestionFrame>
  );
}

function ByUrl({ params, answer }: QuestionProps): ReactElement {
  const url = stringAt(params, 'url') ?? '';
  const accept = (): void => {
    open(url, '_blank', 'noopener,noreferrer');
    answer({ action: 'accept' });
  };
  const question = (
    <>
      <Message params={params} />
      <div className="px-3.5 py-2">
        <OutsideAddress url={url} />
      </div>
    </>
  );
  return (
    <QuestionFrame params={params} question={question}>
      <Button look="primary" disabled={!isWebAddress(url)} onClick={accept}>
        {t`Open and accept`}
      </Button>
      <Refusals answer={answer} />
    </QuestionFrame>
  );
}

function Message({ params }: Pick<QuestionProps, 'params'>): ReactElement {
  return (
    <p className="px-3.5 pt-2.5 wrap-anywhere whitespace-pre-wrap">
      <Visible>{stringAt(params, 'message')}</Visible>
    </p>
  );
}

function Refusals({ answer }: Pick<QuestionProps, 'answer'>): ReactElement {
  return (
    <>
      <Button
        onClick={() => {
          answer({ action: 'decline' });
        }}
      >
        {t`Decline`}
      </Button>
      {/* Not named Cancel, which is the running call's button. */}
      <Button
        aria-label={t`Dismiss`}
        title={t`Answers with the action "cancel"`}
        onClick={() => {
          answer({ action: 'cancel' });
        }}
      >
        {t`Dismiss (cancel)`}
      </Button>
    </>
  );
}
