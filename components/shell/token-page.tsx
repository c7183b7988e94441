import { useState, type ReactElement } from 'react';
import { unlock } from '@/components/state/bridge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { rich } from '@/components/ui/rich';
import { t } from '@/lib/i18n/text';
import { LanguageMenu } from './language-menu';

export function TokenPage(): ReactElement {
  const [pasted, setPasted] = useState('');
  const [refused, setRefused] = useState(false);
  return (
    <main className="mx-auto mt-24 w-full max-w-lg space-y-3 px-5">
      <div className="flex items-center justify-between">
        <h1 className="text-[15px] font-semibold">{t`mcp-inspect needs its token`}</h1>
        <LanguageMenu />
      </div>
      <p>
        {rich`This page can start programs on your machine, so it opens only with the link that mcp-inspect printed in your terminal. The link ends in ${(<code className="code">#token=…</code>)}. Open it, or paste it here; this browser then remembers it.`}
      </p>
      <form
        className="flex gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          void unlock(tokenIn(pasted)).then((accepted) => {
            setRefused(!accepted);
          });
        }}
      >
        <input
          autoFocus
          aria-label={t`Link or token`}
          autoComplete="off"
          className="control code"
          placeholder={t`Link or token`}
          value={pasted}
          onChange={({ target }) => {
            setPasted(target.value);
          }}
        />
        <Button look="primary" type="submit">
          {t`Open`}
        </Button>
      </form>
      {refused && (
        <Callout
          tone="bad"
          title={t`That is not this inspector's token. Copy the whole link from the terminal where it runs.`}
        />
      )}
    </main>
  );
}

function tokenIn(pasted: string): string {
  return new URLSearchParams(pasted.trim().split('#')[1]).get('token') ?? pasted.trim();
}
