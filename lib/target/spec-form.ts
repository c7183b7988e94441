import { InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { stringAt } from '@/lib/json/value';
import { MAX_TIMEOUT_MS } from '@/lib/limits';
import type { ProtocolChoice } from '@/lib/protocol/versions';
import { joinCommandLine, splitCommandLine } from './command-line';
import { parseEncoding } from './encoding';
import { parseHeader, parseVariable, recordOf, type Pair } from './pairs';
import type { ServerSpec, Target } from './spec';
import { parseTarget, targetWords } from './target';

/** The connect form, as typed. */
export interface SpecForm {
  target: string;
  env: string;
  cwd: string;
  cleanEnv: boolean;
  stderrEncoding: string;
  servesAt: string;
  headers: string;
  caFile: string;
  insecure: boolean;
  transport: '' | 'http' | 'sse';
  protocol: ProtocolChoice;
  timeout: string;
}

export function formFromSpec(spec: Partial<ServerSpec>): SpecForm {
  const lines = (
    pairs: Record<string, string> | undefined,
    write: (pair: Pair) => string,
  ): string =>
    Object.entries(pairs ?? {})
      .map(write)
      .join('\n');
  return {
    target: spec.target ? joinCommandLine(targetWords(spec.target)) : '',
    env: lines(
      spec.env,
      ([name, value]) =>
        `${name}=${/^["'\s]|\s$|[\r\n]/.test(value) ? JSON.stringify(value) : value}`,
    ),
    cwd: spec.cwd ?? '',
    cleanEnv: spec.cleanEnv ?? false,
    stderrEncoding: spec.stderrEncoding ?? '',
    headers: lines(spec.headers, (pair) => pair.join(': ')),
    servesAt: spec.servesAt ?? '',
    caFile: spec.caFile ?? '',
    insecure: spec.insecure ?? false,
    transport: spec.transport === 'stdio' ? '' : (spec.transport ?? ''),
    protocol: spec.protocol ?? 'auto',
    timeout: spec.timeoutMs?.toString() ?? '',
  };
}

/** The fields of `form` that differ from `start`. */
export function editsIn(form: SpecForm, start: SpecForm): Partial<SpecForm> {
  const initial = new Map(Object.entries(start));
  return Object.fromEntries(
    Object.entries(form).filter(([key, value]) => value !== initial.get(key)),
  );
}

/** A typed command may begin with variables, as in a shell. */
export function readTargetLine(line: string): { target: Target; variables: Pair[] } {
  const words = splitCommandLine(line);
  const start = words.findIndex((word) => !/^[A-Za-z_]\w*=/.test(word));
  const [first = '', ...args] = start < 0 ? [] : words.slice(start);
  const target: Target = first === '--demo' ? { kind: 'demo' } : parseTarget(first, args);
  return { target, variables: words.slice(0, start).map(parseVariable) };
}

/** Settings that the form does not show are kept from `edited`, unless the target has changed. */
export function specFromForm(form: SpecForm, edited: Partial<ServerSpec> = {}): ServerSpec {
  const isSame = form.target === formFromSpec(edited).target;
  const { target, variables } = readTargetLine(form.target);
  const common = {
    ...(isSame && withoutFormFields(edited)),
    target,
    protocol: form.protocol === 'auto' ? undefined : form.protocol,
    timeoutMs: readTimeout(form.timeout),
  };
  if (target.kind === 'url') {
    return {
      ...common,
      headers: recordOf(readLines(inHeaders, form.headers, parseHeader)),
      transport: form.transport || undefined,
      caFile: readPath(form.caFile),
      insecure: form.insecure || undefined,
    };
  }
  const listed = readLines(inEnvironment, form.env, (line) => {
    const [name, value] = parseVariable(line.replace(/^export\s+(?=[^\s#])/, ''));
    return [name, unquoted(value)];
  });
  return {
    ...common,
    env: recordOf([...listed, ...variables]),
    cwd: readPath(form.cwd),
    cleanEnv: form.cleanEnv || undefined,
    stderrEncoding: form.stderrEncoding.trim() ? parseEncoding(form.stderrEncoding) : undefined,
    servesAt: form.servesAt.trim() || undefined,
  };
}

function withoutFormFields(spec: Partial<ServerSpec>): Partial<ServerSpec> {
  const shown = Object.keys(formFromSpec({}));
  return Object.fromEntries(Object.entries(spec).filter(([key]) => !shown.includes(key)));
}

/** Windows Explorer's "Copy as path" adds quotes. */
function readPath(typed: string): string | undefined {
  return typed.trim().replace(/^"(.*)"$/, '$1') || undefined;
}

/** Says in which field and line a fault is. */
type Locate = (line: number, fault: string) => string;

const inHeaders: Locate = (line, fault) => msg`Headers, line ${line}: ${fault}`;
const inEnvironment: Locate = (line, fault) => msg`Environment, line ${line}: ${fault}`;

function readLines(locate: Locate, text: string, parse: (line: string) => Pair): Pair[] {
  return text.split('\n').flatMap((typed, index) => {
    const line = typed.trim();
    try {
      return line === '' || line.startsWith('#') ? [] : [parse(line)];
    } catch (error) {
      throw new InputError(locate(index + 1, messageOf(error)));
    }
  });
}

function unquoted(value: string): string {
  const [, quote, inner] = /^(["'])(.*)\1$/.exec(value) ?? [];
  if (inner === undefined) return value;
  // Escapes are decoded between double quotes, except in a Windows path.
  const hasEscapes = quote === '"' && !/^[a-z]:\\\w/i.test(inner);
  return (hasEscapes ? stringAt(tryParseJson(value)) : undefined) ?? inner;
}

function readTimeout(typed: string): number | undefined {
  if (typed.trim() === '') return undefined;
  const ms = Number(typed.normalize('NFKC'));
  if (Number.isInteger(ms) && ms >= 1 && ms <= MAX_TIMEOUT_MS) return ms;
  throw new InputError(msg`The timeout must be a whole number of milliseconds, such as 60000.`);
}
