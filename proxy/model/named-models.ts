import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { maskUrl } from '@/lib/masking/redact';
import type { ApiKind, ToolStyle } from '@/lib/model/api';
import { readBaseUrl } from '@/lib/model/base-url';
import type { ModelChoice } from '@/lib/model/choice';
import { providerAt, PROVIDERS } from '@/lib/model/providers';
import { didYouMean } from '@/lib/text/near-match';
import { quoted } from '@/lib/text/plain';

/** `--model`, `--base-url`, `--api`, `--tool-style` and `--as`. */
export interface ModelFlags {
  model?: string[];
  baseUrl?: string;
  api?: ApiKind;
  toolStyle?: ToolStyle;
  /** The id of a host profile. */
  as?: string;
}

/** The models that flags name. With a base URL, a name is taken whole, since many have a slash. */
export function namedModels({
  model = [],
  baseUrl: address,
  api,
  toolStyle = 'native',
  as: imitates,
}: ModelFlags): ModelChoice[] {
  const { baseUrl, api: apiOfPath } = readBaseUrl(address ?? '') ?? {};
  if (address !== undefined && baseUrl === undefined)
    throw new InputError(
      msg`--base-url ${quoted(maskUrl(address))} is not an HTTP address. Give one such as http://localhost:8080/v1.`,
    );
  if (baseUrl !== undefined && model.length === 0)
    throw new InputError(msg`--base-url needs the model's name too. Add --model NAME.`);
  return model.map((given) => {
    if (baseUrl !== undefined) {
      const kind = api ?? apiOfPath ?? providerAt(baseUrl)?.api ?? 'chat-completions';
      return { baseUrl, api: kind, name: given, toolStyle, imitates };
    }
    const [id = '', ...rest] = given.split('/');
    const provider = PROVIDERS.find((known) => known.id === id.toLowerCase());
    const name = rest.join('/');
    if (provider && name)
      return { baseUrl: provider.baseUrl, api: api ?? provider.api, name, toolStyle, imitates };
    const ids = PROVIDERS.map((known) => known.id);
    const fault = msg`--model ${quoted(given)} must be PROVIDER/NAME, such as deepseek/deepseek-chat.`;
    const fix = msg`The providers are ${ids.join(', ')}. For any other, add --base-url URL.`;
    throw new InputError(`${fault}${name ? didYouMean(id, ids) : ''} ${fix}`);
  });
}
