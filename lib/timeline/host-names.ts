/** These hosts name themselves in the headers of each request to a model. */
const SIGNING_HOSTS = ['codex', 'gemini', 'opencode', 'qwen'];
const HOST_NAME = new RegExp([...SIGNING_HOSTS, 'cline', 'claude', 'cursor'].join('|'), 'i');

export type HostVerdict = 'same' | 'other' | 'unknown';

/** The known host that a User-Agent, a client's name or a prompt's opening names. */
export function hostNamedIn(text: string | undefined): string | undefined {
  return HOST_NAME.exec(text ?? '')?.[0].toLowerCase();
}

/** Whether a server's client is the host that sent a request to the model. */
export function compareHosts(sender: string | undefined, client: string | undefined): HostVerdict {
  if (client === undefined) return 'unknown';
  const named = hostNamedIn(client);
  if (sender !== undefined) return named === sender ? 'same' : 'other';
  return named !== undefined && SIGNING_HOSTS.includes(named) ? 'other' : 'unknown';
}
