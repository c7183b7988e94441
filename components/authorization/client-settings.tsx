import type { ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { useSharedSetting } from '@/components/state/shared-setting';
import { redirectUrl } from '@/components/state/sign-in';
import { Checkbox } from '@/components/ui/checkbox';
import { Labelled } from '@/components/ui/labelled';
import { rich } from '@/components/ui/rich';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import type { OAuthSettings } from '@/lib/target/spec';

export function ClientSettings({
  connection: { id, spec },
}: {
  connection: ConnectionState;
}): ReactElement {
  const [oauth, setOAuth] = useSharedSetting(spec.oauth ?? {}, (changed) =>
    ask('configure', { connection: id, settings: { oauth: changed } }),
  );
  const change = (changed: OAuthSettings): void => {
    setOAuth({ ...oauth, ...changed });
  };
  const input = (
    key: Exclude<keyof OAuthSettings, 'grant' | 'omitResource'>,
    label: string,
    placeholder: string,
  ): ReactElement => (
    <Labelled label={label}>
      <input
        className="control"
        type={key === 'clientSecret' ? 'password' : 'text'}
        autoComplete="off"
        spellCheck={false}
        placeholder={placeholder}
        value={oauth[key] ?? ''}
        onChange={({ target }) => {
          change({ [key]: (key === 'scope' ? target.value : target.value.trim()) || undefined });
        }}
      />
    </Labelled>
  );
  const isMachine = oauth.grant === 'client_credentials';
  return (
    <div className="space-y-2.5">
      <Labelled label={t`Grant`}>
        <select
          className="control px-1.5"
          value={oauth.grant ?? ''}
          onChange={({ target }) => {
            change({ grant: target.value ? 'client_credentials' : undefined });
          }}
        >
          <option value="">{t`Authorization code, with PKCE`}</option>
          <option value="client_credentials">{t`Client credentials`}</option>
        </select>
      </Labelled>
      <div className="flex gap-3">
        {input('clientId', t`Client ID`, t`registered when needed`)}
        {input('clientSecret', t`Client secret`, t`none`)}
      </div>
      {!isMachine &&
        input(
          'clientMetadataUrl',
          t`Client ID metadata document`,
          t`https://…, where you publish one`,
        )}
      {input('scope', t`Scope`, t`what the server asks for`)}
      <Checkbox
        checked={oauth.omitResource ?? false}
        onChange={(checked) => {
          change({ omitResource: checked || undefined });
        }}
      >
        {t`Leave out the resource parameter`}
      </Checkbox>
      {!isMachine && (
        <p className="text-xs wrap-anywhere text-muted">
          {rich`A client that you register needs the redirect address ${(<code className="code text-ink">{redirectUrl()}</code>)}`}
        </p>
      )}
    </div>
  );
}
