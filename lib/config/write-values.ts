import type { Value } from '@/lib/copy/snippet';
import { msg } from '@/lib/i18n/text';
import { recordOf } from '@/lib/target/pairs';
import type { Host } from './host';
import { variablesIn } from './variables';

export type Pairs = [name: string, value: Value][];

/** Adds to the name of a variable or a placeholder what its value must hold. */
type Explained = (name: string) => string;

/** Writes an entry's values. A credential becomes a variable in the host's syntax, or a placeholder. */
export class ValueWriter {
  private readonly variables = new Set<string>();
  private readonly placeholders = new Set<string>();
  private readonly misread = new Set<string>();

  constructor(private readonly host: Host) {}

  /** What the user still has to do or know. */
  get notes(): string[] {
    const { name, nonExpandingVariant: literalIn } = this.host;
    const list = (items: Set<string>): string => [...items].join(', ');
    const steps = [
      this.variables.size > 0 &&
        msg`Before you start ${name}, set in its environment: ${list(this.variables)}.`,
      this.placeholders.size > 0 &&
        msg`In the file, replace each placeholder with its value: ${list(this.placeholders)}.`,
      this.placeholders.size > 0 && literalIn && msg`${literalIn.program} fills in no variables.`,
    ].filter(Boolean);
    return [
      ...(steps.length > 0 ? [msg`Credentials are left out. ${steps.join(' ')}`] : []),
      ...this.misread,
    ];
  }

  argument(value: Value): string {
    const misread = msg`${this.host.name} may mistake part of an argument for a variable, and change it.`;
    return this.write(value, misread, (name) => msg`${name} (that whole argument)`);
  }

  url(value: Value): string {
    const misread = msg`${this.host.name} may mistake part of the URL for a variable, and change it.`;
    return this.write(value, misread, (name) => msg`${name} (the whole URL)`);
  }

  env(pairs: Pairs): object {
    const { credentials, envKey = 'env' } = this.host;
    const named = pairs.flatMap(([name, value]) =>
      credentials === 'by name' && typeof value !== 'string' && value.variable === name ? name : [],
    );
    for (const name of named) this.variables.add(name);
    const rest = pairs.filter(([name]) => !named.includes(name));
    return {
      env_vars: named.length > 0 ? named : undefined,
      [envKey]: recordOf(rest.map(([name, value]) => [name, this.pairValue(name, value, String)])),
    };
  }

  headers(pairs: Pairs): object {
    const { credentials, headersKey = 'headers' } = this.host;
    const [written, named]: [[string, string][], [string, string][]] = [[], []];
    for (const [name, value] of pairs) {
      const explained: Explained = /^authorization$/i.test(name)
        ? (variable) => msg`${variable} (the whole header, such as "Bearer abc")`
        : String;
      if (credentials === 'by name' && typeof value !== 'string') {
        this.variables.add(explained(value.variable));
        named.push([name, value.variable]);
      } else written.push([name, this.pairValue(name, value, explained)]);
    }
    return { [headersKey]: recordOf(written), env_http_headers: recordOf(named) };
  }

  private pairValue(name: string, value: Value, explained: Explained): string {
    const misread = msg`${this.host.name} may mistake part of ${name} for a variable, and change it.`;
    return typeof value === 'string' && this.host.expandsTwice
      ? value.replace(/\$(?=[a-z_{])/gi, '\\$')
      : this.write(value, misread, explained);
  }

  private write(value: Value, misreadNote: string, explained: Explained): string {
    const { credentials } = this.host;
    if (typeof value === 'string') {
      if (variablesIn(value, this.host).length > 0) this.misread.add(misreadNote);
      return value;
    }
    if (credentials === undefined || credentials === 'by name') {
      this.placeholders.add(explained(`<${value.variable}>`));
      return `<${value.variable}>`;
    }
    this.variables.add(explained(value.variable));
    return credentials.replace('NAME', value.variable);
  }
}
