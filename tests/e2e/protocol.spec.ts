import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { interactiveModern } from '../servers/interactive-modern-tools';
import { serve } from '../support/http-servers';
import { referenceServer, sdkServer, testServer } from '../support/paths';
import { hasPython, NO_PYTHON } from '../support/python';
import { expect, test } from './fixtures';

const SERVERS = {
  legacy: async () => sdkServer('interactive-legacy'),
  modern: async () => sdkServer('interactive-modern'),
  async 'modern over HTTP'(defer) {
    const handler = createMcpHandler(interactiveModern(() => handler.notify));
    return (await serve(toNodeHandler(handler), defer)).origin;
  },
};

for (const [era, target] of Object.entries(SERVERS)) {
  test.describe(era, { tag: era.includes('HTTP') ? '@extended' : [] }, () => {
    test.beforeEach(async ({ open, defer }) => open([await target(defer)]));

    test('elicitation by form: a pending question survives a reload; accept, decline and cancel', async ({
      page,
      ui,
    }) => {
      await ui.run('ask_form');
      await expect(ui.question).toContainText('确认退款？');
      await ui.field('reason').fill('破损');
      await page.reload();
      await expect(ui.field('reason')).toHaveValue('破损');
      expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('破损');
      await ui.button('Accept').click();
      await expect(ui.result).toContainText(
        'got {"action":"accept","content":{"reason":"破损","amount":18}}',
      );
      await expect(
        ui.rows(era === 'legacy' ? /←.*elicitation\/create.*ok/ : /tools\/call.*needs input/),
      ).toHaveCount(1);

      for (const [button, action] of [
        ['Decline', 'decline'],
        ['Dismiss', 'cancel'],
      ]) {
        await ui.button('Run').click();
        await ui.button(button).click();
        await expect(ui.result).toContainText(`got {"action":"${action}"}`);
      }
      await ui.button('Run').click();
      await expect(ui.question).toBeVisible();
      await ui.button('Disconnect').click();
      await expect(ui.question).toBeHidden();
    });

    test('elicitation by URL: shown whole, and opened only on a click', async ({
      context,
      ui,
      defer,
    }) => {
      const { origin, requests } = await serve((_, response) => response.end('linked'), defer);
      await ui.pick('ask_url');
      await ui.field('url').fill(`${origin}/link?for=me`);
      await ui.button('Run').click();
      await expect(ui.question).toContainText(`${origin}/link?for=me`);
      expect(requests).toEqual([]);
      const [opened] = await Promise.all([
        context.waitForEvent('page'),
        ui.button('Open and accept').click(),
      ]);
      await expect(opened).toHaveURL(`${origin}/link?for=me`);
      await expect(ui.result).toContainText('got {"action":"accept"}');

      await ui.field('url').fill('javascript:alert(1)');
      await ui.button('Run').click();
      await expect(ui.button('Open and accept')).toBeDisabled();
    });

    test(
      'sampling: answered in words, with a tool, or rejected',
      { tag: '@extended' },
      async ({ ui }) => {
        await ui.run('ask_model');
        await expect(ui.question).toContainText(/speedPriority.*tool weather.*Weather in Oslo\?/);
        await ui.field('text').fill('Sunny');
        await ui.button('Send answer').click();
        await expect(ui.result).toContainText(
          /"text":"Sunny".*"stopReason":"endTurn"|"stopReason":"endTurn".*"text":"Sunny"/,
        );

        await ui.button('Run').click();
        await ui.button('+ Add item to toolUses').click();
        await ui.field('toolUses.0.input.city').fill('Oslo');
        await ui.button('Send answer').click();
        await expect(ui.result).toContainText('"name":"weather","input":{"city":"Oslo"}');

        await ui.button('Run').click();
        await ui.button('Reject').click();
        await expect(ui.result).toContainText(
          era === 'legacy' ? 'The user rejected the request' : 'Cancelled',
        );
      },
    );

    test(
      'roots, custom _meta, and a capability switched off',
      { tag: '@extended' },
      async ({ page, ui }) => {
        await ui.panel('Client');
        await ui.field('Folder or URI').fill('C:\\我的 lab');
        await ui.button('Add root').click();
        await ui.field('Custom _meta').fill('{"example.com/tenant":"acme"}');
        await ui.panel('Tools');
        await ui.run('ask_roots');
        await expect(ui.result).toContainText(
          'got {"roots":[{"uri":"file:///C:/%E6%88%91%E7%9A%84%20lab"}]}',
        );
        await expect(ui.rows('notifications/roots/list_changed')).toHaveCount(
          era === 'legacy' ? 1 : 0,
        );
        await ui.run('meta');
        await expect(ui.result).toContainText('"example.com/tenant":"acme"');

        await ui.panel('Client');
        await page.getByLabel('Roots', { exact: true }).and(page.getByRole('checkbox')).uncheck();
        await expect(ui.rows(/tools\/list.*ok/)).toHaveCount(2);
        await ui.panel('Tools');
        await ui.run('ask_roots');
        await expect(ui.result).toContainText(/does not support roots|capabilit/i);
      },
    );

    test('progress, and cancellation', async ({ ui }) => {
      await ui.run('halfway');
      await expect(ui.result.getByRole('progressbar')).toHaveJSProperty('position', 0.5);
      await expect(ui.result).toContainText('1 of 2 · Half done');
      await ui.button('Cancel').click();
      await expect(ui.result).toContainText('Cancelled');
      await expect(ui.rows('notifications/cancelled')).toHaveCount(era.includes('HTTP') ? 0 : 1);
    });

    test('a task: its status, question and result; and its cancellation', async ({ ui }) => {
      await ui.run('task');
      await ui.field('reason').fill('late');
      await ui.button('Accept').click();
      await expect(ui.result).toContainText(/is completed.*"reason":"late"/);

      await ui.field('endless').check();
      await ui.button('Run').click();
      await expect(ui.result).toContainText('is working: Crunching');
      await ui.button('Cancel').click();
      await expect(ui.result).toContainText('is cancelled');
      await expect(ui.rows(/tasks\/cancel.*ok/)).toHaveCount(1);
    });

    test(
      'lists and a subscribed resource follow the server',
      { tag: '@extended' },
      async ({ ui }) => {
        await ui.run('grow');
        await expect(ui.options('Tools').filter({ hasText: 'grown' })).toBeVisible();
        await ui.panel('Resources');
        await ui.button('Subscribe').click();
        await expect(ui.rows(/resources\/subscribe.*ok|subscriptions\/acknowledged/)).toHaveCount(
          era === 'legacy' ? 1 : 2,
        );
        await ui.panel('Tools');
        await ui.run('bump');
        await ui.panel('Resources');
        await expect(ui.result).toContainText('count 1');
        await ui.button('Unsubscribe').click();
        await expect(
          ui.rows(/resources\/unsubscribe.*ok|subscriptions\/listen.*cancelled/),
        ).toHaveCount(1);
      },
    );

    test('logs, by level', async ({ page, ui }) => {
      const logs = page.getByRole('log', { name: 'Logs' });
      await ui.run('log');
      await ui.tab('Logs').click();
      await expect(logs).toContainText(/debugdb: at debug.*errordb: at error/);
      await ui.field('Log level').selectOption('warning');
      await expect(logs).not.toContainText('at debug');
      await ui.button('Run').click();
      await expect(logs.getByText('at error')).toHaveCount(2);
      await ui.field('Log level').selectOption('debug');
      await expect(logs.getByText('at debug')).toHaveCount(1);
    });
  });
}

test(
  'the version menu connects again, and is remembered for the server',
  { tag: '@extended' },
  async ({ page, inspect, ui }) => {
    const target = [sdkServer('modern'), 'both'];
    const first = await inspect(target);
    await ui.button('Protocol version: 2025-11-25').click();
    await page.getByRole('menuitemradio', { name: '2026-07-28' }).click();
    await expect(ui.rows(/server\/discover.*ok/)).toHaveCount(1);
    await first.stop();

    await inspect(target, { home: first.home });
    await expect(ui.button('Protocol version: 2026-07-28')).toBeVisible();
    await expect(ui.rows(/server\/discover.*ok/)).toHaveCount(1);
  },
);

test(
  'a legacy server that puts its questions as tasks',
  { tag: '@extended' },
  async ({ open, ui }) => {
    await open([referenceServer('everything')]);
    await ui.pick('trigger-sampling-request-async');
    await ui.field('prompt').fill('Hi');
    await ui.button('Run').click();
    await ui.question.getByLabel('text', { exact: true }).fill('Answered later');
    await ui.button('Send answer').click();
    await expect(ui.result).toContainText('Answered later');
    await expect(ui.rows(/←.*tasks\/result.*ok/)).toHaveCount(1);

    await ui.run('trigger-elicitation-request-async');
    await ui.question.getByLabel('name', { exact: true }).fill('小明');
    await ui.button('Accept').click();
    await expect(ui.result).toContainText('小明');
  },
);

test(
  'a FastMCP server that logs, reports progress and elicits',
  { tag: '@extended' },
  async ({ page, open, ui }) => {
    test.skip(!hasPython, NO_PYTHON);
    await open([testServer('refunds.py')]);
    await ui.run('refund');
    await expect(ui.result).toContainText('1 of 3 · 等待确认');
    await ui.field('reason').fill('破损');
    await ui.button('Accept').click();
    await expect(ui.result).toContainText('已退款：破损 True');
    await ui.tab('Logs').click();
    await expect(page.getByRole('log')).toContainText('warning正在核对订单');
  },
);

test(
  'a row that was chosen for a comparison while pending is compared with its answer',
  { tag: '@extended' },
  async ({ page, open, ui }) => {
    await open([await SERVERS.legacy()]);
    await ui.run('ask_form');
    await ui.rows(/tools\/call.*pending/).click();
    await ui.button('More for this row').click();
    await page.getByRole('menuitem', { name: 'Compare with another row' }).click();
    await ui.button('Decline').click();
    await expect(ui.result).toContainText('decline');
    await ui.button('Run').click();
    await ui.button('Dismiss').click();
    await ui
      .rows(/tools\/call.*ok/)
      .nth(1)
      .click();
    await expect(ui.detail.getByRole('deletion')).toContainText('decline');
    await expect(ui.detail.getByRole('insertion')).toContainText('cancel');
  },
);
