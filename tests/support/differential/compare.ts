// Puts sessions to the four official clients and to our rules, and finds where they disagree.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { CLIENTS } from '@/lib/problems/clients';
import { ENVELOPE } from '@/lib/protocol/envelope';
import { runOrThrow } from '../installs';
import { scratchFolder, type Defer } from '../paths';
import { MODERN_PYTHON, PYTHON } from '../python';
import { client, recorded } from '../recorded';
import { hello, MODERN } from '../rule-events';
import { HANDSHAKES, PARAMS, type Session } from './sessions';
import {
  CAPABILITIES,
  playToTypeScript1,
  playToTypeScript2,
  type Refusal,
} from './typescript-clients';

/** These rules give advice. One that fires by chance must not count as having seen a refusal. */
const ADVICE =
  /^(?:host-.*|tool-name|no-description|invalid-default|required-not-property|mime-mismatch)$/;

/** The errors and warnings that our rules find in a session. */
function problemsIn({ era, methods, results }: Session) {
  const _meta = { ...MODERN._meta, [ENVELOPE.capabilities]: CAPABILITIES };
  const events = [HANDSHAKES[era], ...methods].map((method, id) => {
    const own = method === 'initialize' ? { ...hello, capabilities: CAPABILITIES } : PARAMS[method];
    const raw = JSON.stringify({ jsonrpc: '2.0', id, result: results[method][0] });
    return [
      client({ id, method, params: { ...own, ...(era === 'modern' && { _meta }) } }),
      { from: 'server', kind: 'frame', raw },
    ];
  });
  return recorded(events)
    .history.problems.current()
    .filter(({ rule }) => rule.severity !== 'hint' && !ADVICE.test(rule.id))
    .map(({ rule, detail }) => `${rule.id}: ${detail}`);
}

async function playToPython(python: string, sessions: Session[], defer: Defer) {
  const file = join(scratchFolder(defer), 'sessions.json');
  writeFileSync(file, JSON.stringify(sessions));
  const script = join(import.meta.dirname, 'python_client.py');
  return JSON.parse(await runOrThrow([python, script, file]));
}

async function playEach(play, sessions: Session[]) {
  const refusals = [];
  for (const session of sessions) refusals.push(await play(session));
  return refusals;
}

/** For each session, our problems, and the answer of each client that speaks its era. */
export async function compare(sessions: Session[], defer: Defer) {
  const legacy = sessions.filter(({ era }) => era === 'legacy');
  const players = [
    [CLIENTS.python1, legacy, (played) => playToPython(PYTHON, played, defer)],
    [CLIENTS.python2, sessions, (played) => playToPython(MODERN_PYTHON, played, defer)],
    [CLIENTS.typescript1, legacy, (played) => playEach(playToTypeScript1, played)],
    [CLIENTS.typescript2, sessions, (played) => playEach(playToTypeScript2, played)],
  ];
  const answers = new Map(sessions.map((session) => [session, {} as Record<string, Refusal>]));
  await Promise.all(
    players.map(async ([name, played, play]) => {
      const refusals = await play(played);
      played.forEach((session, index) => (answers.get(session)[name] = refusals[index]));
    }),
  );
  return sessions.map((session) => ({
    name: session.name,
    problems: problemsIn(session),
    refusals: answers.get(session),
    isRefused: Object.values(answers.get(session)).some(Boolean),
  }));
}

/** The sessions that a client refuses, and in which our rules find nothing. */
export const falsePasses = (outcomes) =>
  outcomes.filter(({ isRefused, problems }) => isRefused && problems.length === 0);

/** The sessions in which a problem says of a client what that client did not do. */
export const falseClaims = (outcomes) =>
  outcomes.filter(({ problems, refusals }) =>
    problems.some((problem) =>
      Object.values(CLIENTS).some((name) => {
        if (!problem.includes(name)) return false;
        const refused = refusals[name]?.method;
        return problem.includes('the whole list') ? !refused?.endsWith('/list') : !refused;
      }),
    ),
  );

/** Asserts both directions, and that the sessions did put the clients to the test. */
export function expectAgreement(outcomes) {
  expect(falsePasses(outcomes), 'refused by a client, and passed by the rules').toEqual([]);
  expect(falseClaims(outcomes), 'said of a client, and not true').toEqual([]);
  for (const name of Object.values(CLIENTS)) {
    const answers = outcomes.filter(({ refusals }) => name in refusals);
    const share = answers.filter(({ refusals }) => refusals[name]).length / answers.length;
    expect(share, `the share that ${name} refuses`).toSatisfy((part) => part > 0.1 && part < 0.9);
  }
  // Rules that reported every session would have no false pass either.
  const accepted = outcomes.filter(({ isRefused }) => !isRefused);
  const passed = accepted.filter(({ problems }) => problems.length === 0);
  expect(
    passed.length / accepted.length,
    'the share of accepted sessions that pass',
  ).toBeGreaterThan(0.75);
}
