import { once } from 'node:events';
import { expect, type Page } from '@playwright/test';
import { DiagnosedError } from '@/lib/diagnosis';
import { stringifyJson } from '@/lib/json/text';
import type { JsonObject } from '@/lib/json/value';
import { subjectOf } from '@/lib/protocol/items';
import { outcomeIn } from '@/lib/protocol/tasks';
import type { CallState } from '@/lib/session/state';
import type { Connection } from '@/proxy/connection/connection';
import { listedDefinition } from '@/proxy/driver/listed';
import { withTestStack } from './caller';
import type { Inspector, ToolResult } from './public';
import type { TestServer } from './test-server';
import { rethrowWithDiagnosis, resultOf, toJson } from './values';

export async function openInspector({ driver, link }: TestServer, page: Page): Promise<Inspector> {
  await Promise.all([driver.connected().catch(rethrowWithDiagnosis), page.goto(link)]);
  await page
    .getByRole('status', { name: 'Connection', exact: true })
    .getByText('Connected', { exact: true })
    .waitFor();
  const result = page.getByRole('region', { name: 'Result', exact: true });
  const tab = (name: string): Promise<void> =>
    page
      .getByRole('tablist', { name: 'Arguments' })
      .getByRole('tab', { name, exact: true })
      .click();

  async function openTool(name: string): Promise<void> {
    if (!driver.connection.catalog.tool(name))
      await listedDefinition(driver, 'tools', name).catch(rethrowWithDiagnosis);
    await page.getByRole('link', { name: /^Tools/ }).click();
    // A long list renders only its visible rows, so filter it first.
    const filter = page.getByPlaceholder('Filter tools');
    await filter.fill(name);
    await page
      .getByRole('option')
      .filter({ has: page.locator('.code').getByText(name, { exact: true }) })
      .first()
      .click();
    await filter.clear();
    await page.getByRole('heading', { name, exact: true }).waitFor();
  }

  async function run(): Promise<ToolResult> {
    const { connection } = driver;
    const key = await page.locator('[data-call] h2').first().textContent();
    const subject = subjectOf({ kind: 'tools', key: key ?? '' });
    const firstNewRow = connection.trace.history.rows.length;
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    const call = await endedCall(connection, subject, firstNewRow);
    await expect(result).toHaveAttribute('data-ended', String(call.first.index));
    return resultOf(
      await outcomeOfCall(connection, call).catch(rethrowWithDiagnosis),
    ) as ToolResult;
  }

  return {
    page,
    result,
    view: result.getByTitle('App view', { exact: true }).contentFrame(),
    history: page.getByRole('grid', { name: 'History', exact: true }),
    openTool: (name) => withTestStack(() => openTool(name)),
    run: () => withTestStack(run),
    runTool: (name, args = {}) =>
      withTestStack(async () => {
        await openTool(name);
        await tab('JSON');
        await page
          .getByRole('textbox', { name: 'Arguments as JSON' })
          .fill(stringifyJson(toJson(args)));
        await tab('Form');
        return run();
      }),
  };
}

async function endedCall(
  connection: Connection,
  subject: string,
  fromRow: number,
): Promise<CallState> {
  for (;;) {
    const call = connection.trace.history
      .callsAbout(subject)
      .find(({ first }) => first.index >= fromRow);
    if (call && call.phase !== 'running' && connection.state.status !== 'Disconnected') return call;
    if (call && call.phase !== 'running') {
      throw new Error(
        'The test ended before the call did. If the server asked a question, answer it in the page, or with mcp.onElicitation or mcp.onSampling.',
      );
    }
    await once(connection.trace, 'append');
  }
}

function outcomeOfCall({ trace }: Connection, { last, diagnosis }: CallState): Promise<JsonObject> {
  const event = last.answer === undefined ? undefined : trace.event(last.answer);
  if (event?.kind === 'frame' && !diagnosis) return Promise.resolve(outcomeIn(event.raw, last));
  const reason = diagnosis ?? (event && 'diagnosis' in event ? event.diagnosis : undefined);
  return Promise.reject(reason ? new DiagnosedError(reason) : new Error('The call was cancelled.'));
}
