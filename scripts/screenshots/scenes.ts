import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { startCli, startService } from '@/tests/support/cli';
import { scratchFolder, type Defer } from '@/tests/support/paths';
import { scriptedModel } from '@/tests/support/scripted-model';
import { askThroughTaps, MODELS_CALL } from './scripted-host';

const ORDER = {
  customer: '小明',
  address: { city: '杭州', zip: '310012' },
  gift: true,
  items: [{ sku: 'TEA-01', qty: 2 }],
};

interface Stage {
  page: Page;
  defer: Defer;
  language: string;
}

/** By the picture's name: what brings its content on screen. */
export const SCENES: Record<string, (stage: Stage) => Promise<void>> = {
  'try-a-server': tryServer,
  'ask-a-model': askModel,
  'inside-a-host': lookInsideHost,
};

async function tryServer({ page, defer }: Stage): Promise<void> {
  await page.goto((await startCli(['--demo', '--port', '0'], defer)).link);
  await page.getByRole('option', { name: /^create_order/ }).click();
  await page.getByRole('tab', { name: 'JSON', exact: true }).click();
  await page.getByRole('textbox', { name: 'Arguments as JSON' }).fill(JSON.stringify(ORDER));
  await page.getByRole('tab', { name: 'Form', exact: true }).click();
  await press(page, 'Run');
  await page.getByRole('row').filter({ hasText: 'tools/call' }).click();
}

async function askModel({ page, defer, language }: Stage): Promise<void> {
  const [question, answer] =
    language === 'zh'
      ? ['我有点饿', '来一笼**小笼包**吧。']
      : ['I am a little hungry', 'How about **soup dumplings** (小笼包)?'];
  const { flags } = await scriptedModel(
    defer,
    { calls: [['choose_lunch', '{"hunger":"有点饿"}']] },
    { text: answer },
  );
  await page.goto((await startCli(['--demo', '--port', '0', ...flags], defer)).link);
  await page.getByRole('link', { name: 'Chat' }).click();
  await page.getByRole('textbox', { name: 'Chat message' }).fill(question);
  await press(page, 'Send');
  await press(page, 'Allow');
  await page.getByRole('log', { name: 'Conversation' }).getByRole('strong').waitFor();
  await page.getByRole('row').filter({ hasText: 'calls choose_lunch' }).click();
}

/** The fault of docs/tool-never-called.md: the host gives two tools the same name. */
async function lookInsideHost({ page, defer, language }: Stage): Promise<void> {
  const [question, answer] =
    language === 'zh'
      ? ['北京天气怎么样？', '抱歉，我查不到天气。']
      : ['What is the weather in Beijing?', 'Sorry, I cannot look up the weather.'];
  const { baseUrl } = await scriptedModel(
    defer,
    { calls: [[MODELS_CALL.name, JSON.stringify(MODELS_CALL.arguments)]] },
    { text: answer },
  );
  const home = scratchFolder(defer);
  const trace = join(home, 'model.jsonl');
  const tapArgs = ['tap', '--model-api', baseUrl, '--port', '0', '--trace', trace];
  const modelTap = await startService(tapArgs, defer, { home });
  await askThroughTaps(question, { modelUrl: modelTap.link, home, defer });
  await modelTap.stop();
  await page.goto((await startCli([trace, '--port', '0'], defer, { home })).link);
  await page.getByRole('button', { name: /^What the host changed \(/ }).click();
}

function press(page: Page, name: string): Promise<void> {
  return page.getByRole('button', { name, exact: true }).click();
}
