import { unescape } from 'node:querystring';
import { locateByShape } from '@/lib/masking/locate';
import { maskHeaders, maskSecrets, maskUrl, secretsIn } from '@/lib/masking/redact';
import { spellingsOf } from '@/lib/masking/spellings';
import type { HeaderList } from '@/lib/protocol/transport';

const SHORTEST_PASSWORD = 6;
/** No provider issues a shorter key. Local servers get placeholders such as `ollama` or `123456`. */
const SHORTEST_REAL_KEY = 16;
/** Inside a JSON string these quotes are escaped, so a model's own text cannot match. */
const ERROR_LINE = /^error:|"error"\s*:\s*["{]|"type"\s*:\s*"error"/;

/** Hides the credentials of a request to a model, wherever its exchange repeats them. */
export class KeyMask {
  /** Each credential, in each spelling. */
  readonly all: string[];
  private readonly real: string[];

  constructor(url: URL, headers: HeaderList) {
    const userInfo = unescape(url.password || url.username);
    const found = [
      ...secretsIn(url, headers),
      // A gateway may take its key in a header of any name, or in the path.
      ...[url.pathname, ...headers.map(([, value]) => value)]
        .flatMap(locateByShape)
        .flatMap(({ value, isDoubtful }) => (isDoubtful ? [] : value)),
      ...(userInfo.length >= SHORTEST_PASSWORD ? [userInfo] : []),
    ];
    this.all = spelled(found);
    this.real = spelled(found.filter((secret) => secret.length >= SHORTEST_REAL_KEY));
  }

  url(url: URL): string {
    return maskUrl(maskSecrets(url.href, this.real));
  }

  headers(headers: HeaderList): HeaderList {
    return maskHeaders(headers.map(([name, value]) => [name, this.error(value)]));
  }

  request(body: string): string {
    return maskSecrets(body, this.real);
  }

  error(text: string): string {
    return maskSecrets(text, this.all);
  }

  /** Calls are read from the masked text, so masking a placeholder would change their arguments. */
  reply(text: string): string {
    if (!text.includes('error')) return maskSecrets(text, this.real);
    return text.replace(/.+/g, (line) =>
      maskSecrets(line, ERROR_LINE.test(line) ? this.all : this.real),
    );
  }
}

/** PHP escapes a slash in JSON. Longer spellings come first, since one may hold another. */
function spelled(secrets: string[]): string[] {
  const spellings = secrets.flatMap((secret) => [
    ...spellingsOf(secret),
    secret.replaceAll('/', '\\/'),
  ]);
  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
}
