// Plays the user for the conformance suite: the same few actions in every scenario, through the
// connection and OAuth code that the page uses.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { prefilledContent } from '@/lib/protocol/elicitation';
import { exampleFor } from '@/lib/schema/example';
import { Workspace } from '@/proxy/connection/workspace';

const SIGN_INS_THE_USER_WILL_DO = 3;

const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');
const home = mkdtempSync(join(tmpdir(), 'mcp-inspect-conformance-'));
const workspace = new Workspace(home);
const connection = workspace.open({
  target: { kind: 'url', url: process.argv.at(-1) },
  protocol: process.env.MCP_CONFORMANCE_PROTOCOL_VERSION,
  oauth: {
    clientId: context.client_id,
    clientSecret: context.client_secret,
    clientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
  },
});
const { questions, authorizer } = connection;

connection.on('change', () => {
  for (const { id } of questions.state)
    questions.answer(id, { action: 'accept', content: prefilledContent(questions.paramsOf(id)) });
});

async function settled() {
  const isBusy = ({ status, lists }) =>
    status === 'Connecting' || Object.values(lists).some((list) => list.status === 'loading');
  while (isBusy(connection.state))
    await new Promise((resolve) => connection.once('change', () => setImmediate(resolve)));
}

let signIns = 0;
/** Does something, and again after each sign-in that the server asks for. */
async function signedIn(action = async () => undefined) {
  for (;;) {
    await settled();
    const outcome = connection.state.status === 'Connected' ? await action() : undefined;
    if (!authorizer.state.needed || ++signIns > SIGN_INS_THE_USER_WILL_DO) return outcome;
    await authorizer.signIn('http://localhost:6274/oauth/callback');
    if (!authorizer.state.signInUrl) return outcome;
    const redirect = await fetch(authorizer.state.signInUrl, { redirect: 'manual' });
    if (!(await authorizer.finishSignIn(new URL(redirect.headers.get('location')).searchParams)))
      return outcome;
    await connection.resumeAuthorized();
  }
}

const call = (method: string, params?) =>
  signedIn(() => connection.call(method, params).catch(console.error));
const list = async (kind: string) =>
  (connection.state.lists[kind].status === 'unasked'
    ? undefined
    : (await call(`${kind}/list`))?.answer?.response.result?.[kind]) ?? [];

await signedIn();
const tools = await list('tools');
for (const params of context.toolCalls ??
  tools.map(({ name, inputSchema }) => ({ name, arguments: exampleFor(inputSchema) })))
  await call('tools/call', params);
for (const { uri } of await list('resources')) await call('resources/read', { uri });
for (const { name } of await list('prompts')) await call('prompts/get', { name });

const { status, diagnosis, authorization } = connection.state;
if (status !== 'Connected') console.error(authorization.failure ?? diagnosis);
await workspace.closeAll();
rmSync(home, { recursive: true });
process.exit(status === 'Connected' ? 0 : 1);
