import { MASK } from '@/lib/masking/redact';
import type { TransportConfig, Value } from './snippet';
import { argumentVariable, headerVariable, leaveOut, URL_VARIABLE } from './transport-config';

/** A value of a config entry, which the user can leave out or keep. */
export interface ConfigValue {
  /** Identifies the value in the user's choices. */
  id: string;
  kind: 'Variable' | 'Argument' | 'Header' | 'URL';
  /** For an argument, its number. The URL has none. */
  name: string;
  isLeftOut: boolean;
}

/** Applies the user's choices of what to leave out, and lists the values that there are to choose. */
export function withChoices(
  given: TransportConfig,
  choices: Partial<Record<string, boolean>> = {},
): { config: TransportConfig; values: ConfigValue[] } {
  const values: ConfigValue[] = [];
  const choose = (
    kind: ConfigValue['kind'],
    name: string,
    variable: string,
    value: Value,
  ): Value => {
    const text = typeof value === 'string' ? value : value.text;
    // An OAuth token is not the user's to copy.
    if (text === undefined || text === MASK) return value;
    const id = `${kind} ${name}`.trim();
    const isLeftOut = choices[id] ?? typeof value !== 'string';
    values.push({ id, kind, name, isLeftOut });
    return isLeftOut ? leaveOut(variable, text) : text;
  };
  const config: TransportConfig =
    given.transport === 'stdio'
      ? {
          ...given,
          env: given.env.map(([name, value]) => [name, choose('Variable', name, name, value)]),
          args: given.args.map((value, index) =>
            choose('Argument', String(index + 1), argumentVariable(index), value),
          ),
        }
      : {
          ...given,
          url: choose('URL', '', URL_VARIABLE, given.url),
          headers: given.headers.map(([name, value]) => [
            name,
            choose('Header', name, headerVariable(name), value),
          ]),
        };
  return { config, values };
}
