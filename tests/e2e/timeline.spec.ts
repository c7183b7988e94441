import {
  hostSession,
  listedTool,
  lostToolSession,
  prefixed,
  storedTap,
} from '../support/host-session';
import { scratchFolder } from '../support/paths';
import { expectAccessible } from './accessible';
import { expect, test } from './fixtures';

test("a model tap's trace shows each call at its server, and leads there and back", async ({
  page,
  inspect,
  ui,
  defer,
}) => {
  const home = scratchFolder(defer);
  const { model, foreign } = lostToolSession(home);
  await inspect([model], { home });
  const related = page.getByRole('region', { name: 'Related traces' });
  const card = page.getByRole('group', { name: 'Call to s_____' });
  await expect(card).toContainText(/shop: 查询订单.*Inferred.*returned已发货.*<result>已发货/);
  await expect(related).not.toContainText('docs');
  await ui.button('What the host changed (2)').click();
  await expect(page.getByRole('button', { name: /turns both "查询天气"/ })).toBeVisible();
  await expectAccessible(page);

  await related.getByLabel('Add a server’s trace…').setInputFiles(foreign);
  await expect(ui.button('What the host changed (3)')).toBeVisible();

  await ui.button('Show tools/call').click();
  await expect(page.getByRole('row', { selected: true })).toContainText('tools/call');
  await related.getByRole('button', { name: 'https://models.example/v1' }).click();
  await expect(card).toContainText('Inferred');
});

test('says so when the host changed nothing @extended', async ({ page, inspect, defer }) => {
  const home = scratchFolder(defer);
  const tools = [listedTool('weather', 'Gives the forecast for a city.')];
  const session = hostSession();
  session.startServer(tools).save(storedTap(home, 1));
  session.ask(prefixed(tools));
  await inspect([session.model.save(storedTap(home, 2))], { home });
  await expect(page.getByRole('region', { name: 'Related traces' })).toContainText(
    /demo.*No change by the host was found/,
  );
});
