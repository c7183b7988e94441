import type { ReactElement, ReactNode } from 'react';
import { JsonTree } from '@/components/ui/json-tree';
import { Tabs } from '@/components/ui/tabs';
import type { Json, JsonObject } from '@/lib/json/value';

export interface QuestionProps {
  params: Json;
  /** The key under which what is being typed outlasts a reload. */
  draftKey: string;
  /** With no result, rejects the request. */
  answer: (result?: JsonObject) => void;
}

interface Props {
  params: Json;
  tabs: Record<string, ReactNode>;
  /** Its buttons. */
  children: ReactNode;
}

export function QuestionFrame({ params, tabs, children }: Props): ReactElement {
  return (
    <>
      <Tabs
        label="Parts of the question"
        tabs={{ ...tabs, Params: <JsonTree label="Params" value={params} /> }}
      />
      <div className="flex h-12 shrink-0 items-center gap-2 border-t px-3.5">{children}</div>
    </>
  );
}
