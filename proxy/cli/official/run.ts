import { CommanderError } from 'commander';
import { InputError } from '@/lib/errors';
import { terminalSafeJson, stringifyJson } from '@/lib/json/text';
import { at } from '@/lib/json/value';
import type { ServerSpec } from '@/lib/target/spec';
import type { Driver } from '@/proxy/driver/driver';
import { Failure } from '@/proxy/driver/failure';
import { decliningAnswerer } from '../answers';
import { withDriver } from '../with-driver';
import { EXIT } from '../exit-codes';
import { ActivityPrinter } from '../activity-printer';
import { COMMAND_GOES_LAST } from '../separator-advice';
import { specFrom } from '../server-spec';
import { tell } from '../terminal';
import { tellProblems } from '../with-server';
import { objectOf, parseOfficialArguments, type OfficialFlags } from './arguments';
import { checkCombinations, READING_METHODS } from './combinations';
import { workFor } from './methods';
import { EXIT_CODES, OfficialError, toOfficialError } from './official-error';
import { emit } from './output';

const DEFAULT_CONNECT_TIMEOUT_MS = 15_000;

export async function run(argv: string[]): Promise<number> {
  try {
    await runMethod(argv);
    return EXIT.ok;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return EXIT.ok;
    if (!(
      error instanceof OfficialError ||
      error instanceof InputError ||
      error instanceof CommanderError
    ))
      throw error;
    const code = error instanceof OfficialError ? error.code : 'error';
    tell(terminalSafeJson(stringifyJson({ error: { code, message: error.message } })));
    return EXIT_CODES[code];
  }
}

async function runMethod(argv: string[]): Promise<void> {
  const { target, flags } = parseOfficialArguments(argv);
  checkCombinations(flags);
  if (READING_METHODS.includes(flags.method ?? '')) {
    const { describeServers } = await import('./servers');
    emit({ result: describeServers(target, flags) }, flags);
    return;
  }
  const work = workFor(flags);

  const answer = decliningAnswerer('--cli is not interactive.');
  await withDriver(
    await officialSpec(target, flags),
    { trace: undefined, answer },
    async (driver) => {
      const printer = flags.quiet ? undefined : new ActivityPrinter(driver.connection);
      try {
        await connectedWithin(driver, flags.connectTimeout ?? DEFAULT_CONNECT_TIMEOUT_MS);
        const output = await work(driver);
        emit(output, flags);
        if (!flags.quiet) tellProblems(driver, flags.toolName);
        if (output.error) throw output.error;
        if ('result' in output && at(output.result, 'isError') === true)
          throw new OfficialError(
            'tool_is_error',
            `The tool ${flags.toolName ?? ''} returned isError.`,
          );
        if (
          flags.strict &&
          driver.problems().some(({ list, rule }) => list === 'tools' && rule.severity === 'error')
        )
          throw new OfficialError(
            'schema_unportable',
            "A tool's definition has an error (--strict).",
          );
      } catch (error) {
        throw error instanceof Failure ? toOfficialError(error) : error;
      } finally {
        printer?.stop();
      }
    },
  );
}

async function officialSpec(target: string[], flags: OfficialFlags): Promise<ServerSpec> {
  const {
    serverUrl,
    server,
    e: env,
    cwd,
    stderrEncoding,
    transport,
    header,
    clientId,
    clientSecret,
    clientMetadataUrl,
  } = flags;
  const config = flags.config ?? flags.catalog;
  const words = target.length === 0 && serverUrl ? [serverUrl] : target;
  if (words.length === 0 && config === undefined)
    throw new InputError(
      `Name a server: its command, its URL, or --config and --server. ${COMMAND_GOES_LAST}`,
    );
  const protocol = flags.protocolEra ?? 'legacy';
  const spec = await specFrom(
    words,
    {
      config,
      server,
      env,
      cwd,
      stderrEncoding,
      transport,
      header,
      protocol,
      clientId,
      clientSecret,
      clientMetadataUrl,
    },
    { allowsUnusedFlags: true },
  );
  // The official Inspector declares none of these, and some servers list other tools if a client does.
  const without: ServerSpec['without'] = ['sampling', 'elicitation.form', 'elicitation.url'];
  if (!flags.advertiseApps) without.push('apps');
  return { ...spec, without, meta: flags.metadata && stringifyJson(objectOf(flags.metadata)) };
}

async function connectedWithin(driver: Driver, ms: number): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((_, reject) => {
    const message = `The connection timed out after ${ms} ms. To wait longer, raise --connect-timeout.`;
    if (ms > 0) timer = setTimeout(reject, ms, new OfficialError('unreachable', message));
  });
  await Promise.race([driver.connected(), late]).finally(() => {
    clearTimeout(timer);
  });
}
