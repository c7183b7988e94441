import type { ReactElement, ReactNode } from 'react';
import { JsonTree } from '@/components/ui/json-tree';
import { Tabs } from '@/components/ui/tabs';
import { useReturnFocus } from '@/components/ui/use-return-focus';
import { t } from '@/lib/i18n/text';
import type { Json, JsonObject } from '@/lib/json/value';

export interface QuestionProps {
  question: { connection: string; id: number };
  params: Json;
  /** The storage key that keeps a partly typed answer across a reload. */
  draftKey: string;
  /** Sends the result, or rejects the request if no result is given. */
  answer: (result?: JsonObject) => void;
  /** To be called if the question was answered in another way. */
  onAnswered: () => void;
}

interface Props {
  params: Json;
  question: ReactNode;
  /** Shown between the tabs and the buttons. */
  footer?: ReactNode;
  /** The buttons that answer the question. */
  children: ReactNode;
}

export function QuestionFrame({ params, question, footer, children }: Props): ReactElement {
  useReturnFocus();
  return (
    <>
      <Tabs
        label={t`Parts of the question`}
        tabs={[
          { id: 'Question', title: t`Question`, content: question },
          {
            id: 'Params',
            title: t`Params`,
            content: <JsonTree label={t`Params`} value={params} />,
          },
        ]}
      />
      {footer}
      <div className="flex h-12 shrink-0 items-center gap-2 border-t px-3.5">{children}</div>
    </>
  );
}
