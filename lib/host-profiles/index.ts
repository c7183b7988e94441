import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { ModelChoice } from '@/lib/model/choice';
import { didYouMean } from '@/lib/text/near-match';
import { quoted } from '@/lib/text/plain';
import { cline } from './cline';
import { codex } from './codex';
import { geminiCli } from './gemini-cli';
import { opencode } from './opencode';
import type { HostProfile } from './profile';

export const HOST_PROFILES: readonly HostProfile[] = [cline, codex, geminiCli, opencode];

const NO_QWEN = msg`Qwen Code has no profile, because its model reaches tools only through Qwen Code's own tool_search.`;
const TAP_ANOTHER_HOST = msg`To see what another host gives its model, run it through "mcp-inspect tap --model-api URL".`;

/** Takes an id, a name such as `Gemini CLI`, or a host's command such as `gemini`. */
export function profileNamed(name: string): HostProfile {
  const wanted = name.trim().toLowerCase().replace(/\s+/g, '-');
  const profile = HOST_PROFILES.find(({ id }) => id === wanted || id === `${wanted}-cli`);
  if (profile) return profile;
  const ids = HOST_PROFILES.map(({ id }) => id);
  const unknown = msg`There is no profile of the host ${quoted(name)}.`;
  const known = msg`The hosts are ${ids.join(', ')}.`;
  throw new InputError(
    wanted.startsWith('qwen')
      ? `${NO_QWEN} ${known}`
      : `${unknown}${didYouMean(wanted, ids)} ${known} ${TAP_ANOTHER_HOST}`,
  );
}

/** The host that a choice imitates, if any. Throws if the model's API cannot carry that host's tools. */
export function profileFor({ imitates, api, toolStyle }: ModelChoice): HostProfile | undefined {
  if (imitates === undefined) return undefined;
  const profile = profileNamed(imitates);
  const { name, onlyApi } = profile;
  if (onlyApi === undefined || (api === onlyApi && toolStyle === 'native')) return profile;
  throw new InputError(
    msg`${name} puts tools in a namespace, which only the Responses API has. Use a model with that API (--api ${onlyApi}) and with function calling, or imitate another host.`,
  );
}
