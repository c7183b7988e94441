import type { ReactElement } from 'react';
import { OutsideAddress } from '@/components/content/outside-address';
import { Callout } from '@/components/ui/callout';
import { ExternalLink } from '@/components/ui/external-link';
import { JsonTree } from '@/components/ui/json-tree';
import { rich } from '@/components/ui/rich';
import { t } from '@/lib/i18n/text';
import { arrayAt, at, numberAt, stringAt, type Json } from '@/lib/json/value';
import { URL_ELICITATION_REQUIRED } from '@/lib/protocol/error-codes';
import { localizedRpcError } from '@/lib/protocol/message';
import { excerpt } from '@/lib/text/plain';
import { isWebAddress } from '@/lib/text/web-address';

export function RpcError({ error }: { error: Json }): ReactElement {
  const data = at(error, 'data');
  const urlElicitations =
    numberAt(error, 'code') === URL_ELICITATION_REQUIRED
      ? (arrayAt(data, 'elicitations') ?? [])
      : [];
  return (
    <>
      <Callout
        tone="bad"
        title={t`The server answered with a JSON-RPC error.`}
        className="mx-3.5 mt-2.5"
      >
        <p className="whitespace-pre-wrap">{excerpt(localizedRpcError(error), 4000)}</p>
      </Callout>
      {urlElicitations.slice(0, 10).map((elicitation, index) => {
        const url = stringAt(elicitation, 'url') ?? '';
        return (
          <Callout
            key={index}
            tone="neutral"
            title={stringAt(elicitation, 'message')}
            className="mx-3.5 mt-2"
          >
            <OutsideAddress url={url} />
            {isWebAddress(url) && (
              <p>
                {rich`${(
                  <ExternalLink href={url}>{t`Open it`}</ExternalLink>
                )}, then run the call again.`}
              </p>
            )}
          </Callout>
        );
      })}
      {data !== undefined && urlElicitations.length === 0 && (
        <JsonTree label={t`Error data`} value={data} />
      )}
    </>
  );
}
