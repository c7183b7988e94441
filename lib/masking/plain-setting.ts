import { wordsOf } from './credential-names';

// MAX_TOKENS and AUTH_MODE are named like credentials, but their values show that they are not.

const QUANTITY =
  /^(?:max|min|num|count|limit|budget|size|length|ttl|timeout|expir\w+|tokens|port)$/;
const CHOICE = /^(?:mode|type|method|provider|tokenizer)$/;
const SWITCH = /^(?:true|false)$/i;
const KEY_FILE = /^(?:[a-z]:|~|\.{0,2})[\\/].*\.(?:json|pem|key|p12|txt|ya?ml)$/i;

/** True for `MAX_TOKENS=4096`, and false for `DB_PASSWORD=123456`. */
export function isPlainSetting(name: string, value: string): boolean {
  const words = wordsOf(name);
  if (/^\d{1,9}$/.test(value)) return words.some((word) => QUANTITY.test(word));
  const isChoice = CHOICE.test(words.at(-1) ?? '') && /^[a-z][\w-]{0,19}$/.test(value);
  return isChoice || SWITCH.test(value) || KEY_FILE.test(value);
}
