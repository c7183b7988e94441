import { test } from '@playwright/test';
import { withPlainNumbers, type JsonObject } from '@/lib/json/value';
import { toReportedProblem } from '@/lib/problems/report';
import { samplingResult } from '@/lib/protocol/sampling';
import { withTestStack } from './caller';
import type { Answer, Mcp, Result } from './public';
import type { TestServer } from './test-server';
import { rethrowWithDiagnosis, resultOf, toJson } from './values';

/** Tests assert that `problems()` is empty, so it omits other hints, which a correct server can get. */
const RETURNED_HINTS = ['host-gemini-keywords', 'unchecked-result'];

export async function createMcp({ driver, answerers }: TestServer): Promise<Mcp> {
  await driver.connected().catch(rethrowWithDiagnosis);
  /** Errors from the test's answer callbacks. The server gets a refusal, and the call rethrows them. */
  const thrown: unknown[] = [];

  const step = <T>(title: string, work: () => Promise<JsonObject>): Promise<T> =>
    withTestStack(() =>
      test.step(title, async () => {
        const outcome = await work().catch((error: unknown) =>
          rethrowWithDiagnosis(thrown.shift() ?? error),
        );
        if (thrown.length > 0) throw thrown.shift();
        return resultOf(outcome) as T;
      }),
    );
  const request = <T>(method: string, params?: object, about = ''): Promise<T> =>
    step(`${method} ${about}`.trim(), () => driver.request(method, params && toJson(params)));

  function answerWith(method: string, answer: Answer<string | Result>): void {
    answerers.set(method, async (_, params) => {
      try {
        const given =
          typeof answer === 'function' ? await answer(withPlainNumbers(params) as Result) : answer;
        return typeof given === 'string' ? samplingResult({ text: given }) : toJson(given);
      } catch (error) {
        thrown.push(error);
        return undefined;
      }
    });
  }

  return {
    listTools: () => step('tools/list', async () => ({ result: await driver.list('tools') })),
    callTool: (name, args = {}) => request('tools/call', { name, arguments: args }, name),
    readResource: (uri) => request('resources/read', { uri }, uri),
    getPrompt: (name, args = {}) => request('prompts/get', { name, arguments: args }, name),
    ping: () => request('ping'),
    request,
    async problems() {
      await driver.connection.listed();
      return driver
        .problems()
        .filter(({ rule }) => rule.severity !== 'hint' || RETURNED_HINTS.includes(rule.id))
        .map(toReportedProblem);
    },
    async close() {
      await driver.connection.listed();
      await driver.connection.disconnect();
    },
    onElicitation(answer) {
      answerWith('elicitation/create', answer);
    },
    onSampling(answer) {
      answerWith('sampling/createMessage', answer);
    },
  };
}
