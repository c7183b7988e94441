import { inChinese } from '../support/chinese';
import { expect, test } from './fixtures';

async function chooseLanguage(page, menu: string, language: string) {
  await page.getByRole('button', { name: menu, exact: true }).click();
  await page.getByRole('menuitemradio', { name: language }).click();
}

test('--lang zh shows the page in Chinese, and the menu then outlasts a reload', async ({
  page,
  ui,
  inspect,
}) => {
  await inspect(['--demo', '--lang', 'zh']);
  await expect(ui.button('运行')).toBeVisible();
  await expect(page.getByRole('tab', { name: /^问题/ })).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-Hans-CN');

  await chooseLanguage(page, '语言', 'English');
  await page.reload();
  await expect(ui.button('Run')).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('lang', 'en');
});

test(
  'the menu loads a language, keeps what was typed, and is remembered on every page',
  { tag: '@extended' },
  async ({ page, ui, open }) => {
    await open(['--demo']);
    await ui.panel('Client');
    await ui.field('Folder or URI').fill('/not/added/yet');
    const fetchedCatalogues = () =>
      page.evaluate(
        () =>
          performance.getEntriesByType('resource').filter(({ name }) => name.includes('/locales/'))
            .length,
      );
    expect(await fetchedCatalogues()).toBe(0);

    await chooseLanguage(page, 'Language', '中文');
    await expect(ui.field('目录或 URI')).toHaveValue('/not/added/yet');
    expect(await fetchedCatalogues()).toBe(1);
    await page.reload();
    await expect(ui.button('添加根目录')).toBeVisible();

    await page.goto(new URL('/oauth/callback?state=unknown', page.url()).href);
    await expect(page.getByText('登录失败。')).toBeVisible();
    await page.evaluate(() => localStorage.removeItem('mcp-inspect.token'));
    await page.getByRole('link', { name: '返回 mcp-inspect' }).click();
    await expect(ui.field('链接或令牌')).toBeVisible();
  },
);

test('a recorded diagnosis is shown in either language', async ({ page, open }) => {
  const { traceText } = await open(['no-such-program']);
  const alert = page.getByRole('main').getByRole('alert');
  const cause = alert.getByRole('paragraph').first();
  await expect(cause).toContainText('no-such-program');
  const english = await cause.innerText();

  await chooseLanguage(page, 'Language', '中文');
  await expect(cause).toHaveText(inChinese(english));
  await expect(cause).toHaveText(/\p{Script=Han}/u);
  expect(traceText()).toContain(JSON.stringify(english));
  await chooseLanguage(page, '语言', 'English');
  await expect(cause).toHaveText(english);
});

test.describe('a Chinese browser', () => {
  test.use({ locale: 'zh-CN' });

  test('gets English, and one offer', async ({ page, ui, open }) => {
    const offer = page.getByRole('complementary', { name: 'Language offer' });
    await open(['--demo']);
    await expect(offer).toBeVisible();
    await page.reload();
    await expect(ui.button('Run')).toBeVisible();
    await expect(offer).toBeHidden();
  });

  test('takes the offer in one click', async ({ ui, open }) => {
    await open(['--demo']);
    await ui.button('中文').click();
    await expect(ui.button('运行')).toBeVisible();
    await expect(ui.button('中文')).toBeHidden();
  });
});

test('Enter and Escape during composition neither submit nor close', async ({ page, ui, open }) => {
  const cdp = await page.context().newCDPSession(page);
  const press = (key: string, windowsVirtualKeyCode: number) =>
    cdp.send('Input.dispatchKeyEvent', {
      type: 'keyDown',
      key,
      windowsVirtualKeyCode,
      text: key === 'Enter' ? '\r' : '',
    });
  async function compose(text: string) {
    for (const [key, code] of [
      ['Escape', 27],
      ['Enter', 13],
    ] as const) {
      await cdp.send('Input.imeSetComposition', {
        text: 'pin',
        selectionStart: 3,
        selectionEnd: 3,
      });
      await press(key, code);
    }
    await cdp.send('Input.insertText', { text });
    // Safari ends the composition first, and marks the key only by its code.
    for (const key of ['Escape', 'Enter']) await press(key, 229);
  }

  await open(['--demo']);
  await ui.panel('Client');
  await ui.field('Folder or URI').fill('/');
  await compose('目录');
  await expect(ui.field('Folder or URI')).toHaveValue('/目录');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('list', { name: 'Roots' }).getByRole('listitem')).toHaveCount(1);

  await ui.button('Search').click();
  const search = page.getByRole('dialog').getByRole('combobox');
  await expect(search).toBeFocused();
  await compose('theme');
  await expect(search).toHaveValue('theme');
  await page.keyboard.press('Escape');
  await expect(search).toBeHidden();
});
