import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** The rules of axe whose result depends on the colours. */
const COLOR_RULES = ['color-contrast', 'link-in-text-block'];

/** The page has no frames, so axe needs no second page in which to merge their results. */
async function violationsIn(page: Page, rules?: string[]) {
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const { violations } = await (rules ? axe.withRules(rules) : axe).analyze();
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`),
  );
}

export async function expectAccessible(page: Page) {
  expect(await violationsIn(page)).toEqual([]);
  expect(await page.locator('html').evaluate((root) => root.scrollWidth - root.clientWidth)).toBe(
    0,
  );
}

export async function expectAccessibleInBothThemes(page: Page) {
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(21, 23, 28)');
  expect(await violationsIn(page, COLOR_RULES)).toEqual([]);
  await page.emulateMedia({ colorScheme: 'light' });
}
