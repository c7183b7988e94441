import type { ServerResponse } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { startCli } from '@/tests/support/cli';
import { scriptedModel, type ScriptedReply } from '@/tests/support/scripted-model';
import { cleaningUp, newPage, type Bench } from './measure';

const TOKENS = 600;
const MS_BETWEEN_TOKENS = 15;
const LONG_CHAT_TURNS = 200;
/** A user takes at least this long to type the first question. */
const TYPING_MS = 2000;
const MEASURED = 'measured';
const ANSWER = `The **echo** tool said:\n\n${'- `hello`, and more words to fill a line\n'.repeat(5)}`;

/** From when a model writes a token until the page has painted it, in a new chat and in a long one. */
export function benchChat({ browser }: Bench): Promise<void> {
  return cleaningUp(async (defer) => {
    const model = await scriptedModel(defer, ({ body }, response) =>
      replyTo((body as { messages: { role: string; content: string }[] }).messages, response),
    );
    const page = await newPage(browser, defer);
    await page.goto((await startCli(['--port', '0', ...model.flags, '--demo'], defer)).link);
    await page.getByRole('link', { name: 'Chat' }).click();
    await delay(TYPING_MS);
    await measure(page, 'Token to paint, new chat');
    for (let turn = 0; turn < LONG_CHAT_TURNS; turn++) {
      await say(page, `Question ${turn}`);
      if (turn === 0) {
        await page.getByLabel('Don’t ask again').check();
        await page.getByRole('button', { name: 'Allow' }).click();
      }
      await page.getByText(`Answer to Question ${turn}.`).waitFor();
      await page.getByText('Retry', { exact: true }).waitFor();
    }
    await measure(page, `Token to paint, after ${LONG_CHAT_TURNS} questions with a call each`);
  });
}

async function replyTo(
  messages: { role: string; content: string }[],
  response: ServerResponse,
): Promise<ScriptedReply | undefined> {
  const question = messages.findLast(({ role }) => role === 'user')?.content ?? '';
  if (messages.at(-1)?.role === 'tool') return { text: `${ANSWER}\nAnswer to ${question}.` };
  if (question !== MEASURED) return { calls: [['echo', '{"message":"hello"}']] };
  const write = (choice: object): boolean =>
    response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  // Each token is the time at which it was written. The text is Markdown, in paragraphs.
  for (let token = 1; token <= TOKENS; token++) {
    await delay(MS_BETWEEN_TOKENS);
    const after = token % 40 === 0 ? '\n\n' : token % 10 === 1 ? ' **bold** ' : ' ';
    write({ delta: { content: `t${Date.now()}${after}` } });
  }
  write({ delta: {}, finish_reason: 'stop' });
  response.end('data: [DONE]\n\n');
  return undefined;
}

async function say(page: Page, text: string): Promise<void> {
  const box = page.locator('[aria-label="Chat message"]');
  await box.fill(text);
  await box.press('Enter');
}

async function measure(page: Page, title: string): Promise<void> {
  await page.locator('[aria-label="Chat message"]').waitFor();
  const measuring = page.evaluate(async (count) => {
    const [started, delays] = [Date.now(), [] as number[]];
    while (delays.length < count) {
      // A new observer is called in the next frame, after its animation callbacks and before its paint.
      await new Promise((resolve) => {
        new ResizeObserver((_, observer) => {
          observer.disconnect();
          resolve(undefined);
        }).observe(document.body);
      });
      const text = document.querySelector('[role=log] article:last-of-type')?.textContent ?? '';
      // A task that is queued in a frame's callback runs once that frame is painted.
      await new Promise((resolve) => setTimeout(resolve));
      const painted = Date.now();
      const written = Array.from(text.matchAll(/t(\d{13})/g), ([, time]) => Number(time));
      const fresh = written.filter((time) => time >= started).slice(delays.length);
      delays.push(...fresh.map((time) => painted - time));
    }
    return delays;
  }, TOKENS);
  await say(page, MEASURED);
  const delays = (await measuring).toSorted((a, b) => a - b);
  const at = (share: number): number => delays[Math.ceil(delays.length * share) - 1] ?? NaN;
  console.log(
    `${title}: median ${at(0.5)} ms; 95th percentile ${at(0.95)} ms; 99th ${at(0.99)} ms; worst ${at(1)} ms`,
  );
  await page.getByText('Retry', { exact: true }).waitFor();
}
