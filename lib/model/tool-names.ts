import { msg } from '@/lib/i18n/text';
import { quoted } from '@/lib/text/plain';
import type { ToolUse } from './api';

/** The shortest limit among the providers. */
const MAX_LENGTH = 64;
/** Kimi wants a letter first, and OpenAI allows only these characters. */
const ACCEPTED = /^[A-Za-z][\w-]{0,63}$/;

/**
 * Gives each tool a distinct name that every API accepts. A tool keeps its own name if it can. Tools
 * of different servers that share a name get their server's name first.
 */
export function namesForModel(tools: readonly { server: string; name: string }[]): string[] {
  const counts = new Map<string, number>();
  for (const { name } of tools) counts.set(name, (counts.get(name) ?? 0) + 1);
  const isShared = (name: string): boolean => counts.get(name) !== 1;
  const keepsName = (name: string): boolean => ACCEPTED.test(name) && !isShared(name);
  const taken = new Set(tools.map(({ name }) => name).filter(keepsName));
  const lastNumbers = new Map<string, number>();
  return tools.map(({ server, name }) => {
    if (keepsName(name)) return name;
    const base = acceptedForm(isShared(name) ? `${server}__${name}` : name);
    let [candidate, number] = [base, lastNumbers.get(base) ?? 1];
    while (taken.has(candidate)) {
      const suffix = `_${++number}`;
      candidate = base.slice(0, MAX_LENGTH - suffix.length) + suffix;
    }
    lastNumbers.set(base, number);
    taken.add(candidate);
    return candidate;
  });
}

/** Set for a name that loses words, and not only punctuation, in the form that a model is given. */
export function noteOnLostName(name: string): string | undefined {
  return /(?![A-Za-z])\p{L}/u.test(name)
    ? msg`A model is not told the name ${quoted(name)}, because its API takes only ASCII. Give the tool an ASCII name, and put this one in its description.`
    : undefined;
}

/** A model may make up any name, and a provider then refuses each later request that repeats it. */
export function nameToReplay({ name, isOffered }: Pick<ToolUse, 'name' | 'isOffered'>): string {
  return isOffered || ACCEPTED.test(name) ? name : acceptedForm(name);
}

function acceptedForm(name: string): string {
  const plain = name.replace(/[^\w-]+/g, '_').replace(/^_+|(?<!_)_+$/g, '');
  const lettered = /^[A-Za-z]/.test(plain) ? plain : ['tool', plain].filter(Boolean).join('_');
  return lettered.slice(-MAX_LENGTH).replace(/^[^A-Za-z]+/, '') || 'tool';
}
