import type { HeaderList } from '@/lib/protocol/transport';
import { namesCredential } from './credential-names';

export const MASK = '***';

const SECRET_NAME =
  /auth(?!or(?!iz))|token|secret|passw|pwd|credential|cookie|signature|jwt|key(?![a-z])|^(?:sig|code|pat)$/i;

// These headers match the pattern above, but hold a challenge that the server's author needs to
// see. A gateway may add a prefix to the name.
const CHALLENGE_HEADER = /(?:^|-)(?:www|proxy)-authenticate$/i;

function isSecretName(name: string): boolean {
  return (SECRET_NAME.test(name) || namesCredential(name)) && !CHALLENGE_HEADER.test(name);
}

export function maskHeaders(headers: HeaderList): HeaderList {
  return headers.map(([name, value]) => [name, maskValue(name, value)]);
}

/** Whether a header or an environment variable has a secret name, or a URL with a secret in it. */
export function holdsSecret(name: string, value: string): boolean {
  return isSecretName(name) || maskUrl(value) !== value;
}

function maskValue(name: string, value: string): string {
  if (!isSecretName(name)) return maskUrl(value);
  // A cookie's name or a credential's scheme stays visible: it is not secret, and helps debugging.
  const label = /^set-cookie$/i.test(name) ? /^[\w.-]{1,64}=(?=[^=;])/ : /^(?:Bearer|Basic|DPoP) /i;
  return (label.exec(value)?.[0] ?? '') + MASK;
}

/** Masks the user information and secret parameters of a URL, leaving the rest as it was spelled. */
export function maskUrl(url: string): string {
  return url
    .replace(/(?<=:\/\/)[^/?#\s]*(?=@)/g, MASK)
    .replace(/(?<=[?&#])([^=&?#\s]+)=[^&#\s"]*/g, (pair, name: string) =>
      isSecretName(name) ? `${name}=${MASK}` : pair,
    );
}

/** Masks `--api-key X`, `--api-key=X`, `API_KEY=X`, `Authorization: X`, JSON and URLs in a command. */
export function maskArguments(words: readonly string[]): string[] {
  return words.map((word, index) => {
    const flag = /^--?([\w.-]+)$/.exec(words[index - 1] ?? '')?.[1];
    if (flag && isSecretName(flag) && !word.startsWith('-')) return MASK;
    return maskAssignment(word);
  });
}

/** `a.b=X` is an assignment, but `a.b:X` is not: there, `a.b` is a host name or a file name. */
const ASSIGNMENT = /([\w-]+|[\w.-]+(?==))(?:=|:(?!\/\/) ?)(?=.)/gsy;

function maskAssignment(word: string): string {
  let end = 0;
  // The value may be an assignment too, as in `--env=API_KEY=X`.
  for (const [lead, name = ''] of word.matchAll(ASSIGNMENT)) {
    end += lead.length;
    if (isSecretName(name)) return word.slice(0, end) + maskValue(name, word.slice(end));
  }
  return word.slice(0, end) + maskMembers(maskUrl(word.slice(end)));
}

function maskMembers(json: string): string {
  return json.replace(
    /("([\w.-]+)"\s*:\s*")(?:[^"\\]|\\.)+/g,
    (member, key: string, name: string) => (isSecretName(name) ? key + MASK : member),
  );
}

/** Masks each URL or query string in a longer text. */
export function maskUrlsIn(text: string): string {
  return text.replace(/(?::\/\/|[?&#])[^\s"'<>]+/g, maskUrl);
}

const OAUTH_SECRET =
  '(?:access_|refresh_|id_|registration_access_)?token|client_secret|code|code_verifier|(?:client_)?assertion';
const SECRET_IN_FORM = new RegExp(`(?<=(?:^|&)(?:${OAUTH_SECRET})=)[^&]*`, 'g');
const SECRET_IN_JSON = new RegExp(
  `(?<="(?:${OAUTH_SECRET})"\\s{0,9}:\\s{0,9}")[^"\\\\]*(?:\\\\.[^"\\\\]*)*`,
  'g',
);
const TOKEN_IN_JSON = new RegExp(SECRET_IN_JSON.source.replace('|code|', '|'), 'g');
const SHORTEST_SECRET = 6;
const SHORTEST_SESSION = 16;

/** Like `maskOAuthBody`, but leaves a JSON member named "code", which is often an error code. */
export function maskTokens(body: string): string {
  return body.replace(SECRET_IN_FORM, MASK).replace(TOKEN_IN_JSON, MASK);
}

export function maskOAuthBody(body: string): string {
  return body.replace(SECRET_IN_FORM, MASK).replace(SECRET_IN_JSON, MASK);
}

/** The credentials that a request carries, which a server may quote back in its refusal. */
export function secretsIn(url: URL, headers: HeaderList, formBody = ''): string[] {
  const named = [...headers, ...url.searchParams]
    .filter(([name]) => isSecretName(name))
    .flatMap(([name, value]) => [
      value.replace(/^\w+ /, ''),
      value,
      ...(/^cookie$/i.test(name) ? sessionsIn(value) : []),
    ]);
  const inBody = (formBody.match(SECRET_IN_FORM) ?? []).map(
    (value) => new URLSearchParams(`v=${value}`).get('v') ?? '',
  );
  return [...named, ...inBody]
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [secret, encodeURIComponent(secret)]);
}

/** The cookie values that may be credentials. Short or numeric values also occur in normal text. */
function sessionsIn(cookies: string): string[] {
  return cookies
    .split(';')
    .map((cookie) => cookie.replace(/^[^=]*=/, ''))
    .filter((value) => value.length >= SHORTEST_SESSION && /\D/.test(value));
}

export function maskSecrets(text: string, secrets: readonly string[]): string {
  return secrets.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
}
