import type { Command } from 'commander';
import { MODEL_TAP_PORT } from '@/lib/config/tap-ports';
import { InputError } from '@/lib/errors';
import { msg, t } from '@/lib/i18n/text';
import { maskUrl } from '@/lib/masking/redact';
import { readBaseUrl } from '@/lib/model/base-url';
import { quoted } from '@/lib/text/plain';
import { ModelTap } from '@/proxy/tap/model-tap';
import { Upstream } from '@/proxy/tap/upstream';
import type { ServerFlags } from './server-options';
import { withFlags } from './server-spec';
import { openLog } from './tap-recording';
import { serveTap } from './tap-service';
import { tell } from './terminal';

const OPTIONS = ['--model-api', '--port', '--header', '--ca-file', '--insecure', '--trace'];

interface ModelTapFlags extends ServerFlags {
  modelApi: string;
  port?: number;
}

/** Runs `tap --model-api`. */
export async function tapModel(command: Command, argv: string[]): Promise<number> {
  if (command.parse(argv, { from: 'user' }).args.length > 0)
    throw new InputError(
      msg`--model-api taps a model's API, and takes no server. To record the server too, give it a tap of its own.`,
    );
  const flags = command.opts<ModelTapFlags>();
  const unused = command.options.find(
    (option) => option.attributeName() in flags && !OPTIONS.includes(option.long ?? ''),
  );
  if (unused)
    throw new InputError(
      msg`${unused.long ?? ''} is for a server, and --model-api taps a model's API. Leave it out.`,
    );
  const base = readBaseUrl(flags.modelApi);
  if (!base)
    throw new InputError(
      msg`${quoted(maskUrl(flags.modelApi))} is not an HTTP address. Give --model-api the base URL that the host uses, such as https://api.deepseek.com/v1`,
    );
  const spec = await withFlags({ target: { kind: 'url', url: base.baseUrl } }, flags);
  const upstream = new Upstream(base.baseUrl, spec);
  if (base.api)
    tell(t`A host adds the endpoint's path to its base URL, so this address leaves that path out.`);
  return serveTap({
    port: flags.port ?? MODEL_TAP_PORT,
    target: upstream.url,
    path: upstream.url.pathname.replace(/\/$/, ''),
    advice: msg`Give the host that address as its model's base URL, and keep its key as it is.`,
    openLog: () => openLog(flags.trace),
    createTap: (log) => new ModelTap(upstream, log),
  });
}
