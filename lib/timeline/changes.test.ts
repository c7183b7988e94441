import { describe, expect, test } from 'vitest';
import { hostSession, listedTool, prefixed, textResult } from '@/tests/support/host-session';
import { joinSession } from '@/tests/support/joined-session';
import { client as clientFrame, server as serverFrame } from '@/tests/support/recorded';
import { PNG } from '@/tests/support/rule-events';

const CITY = { city: { type: 'string', minLength: 2 } };
const WEATHER = listedTool('weather', 'Gives the forecast for a city.', CITY);
const ALERTS = listedTool('alerts', 'Lists the storm warnings of a state.');
const SHELL = listedTool('shell', 'Runs a command.', { command: { type: 'string' } });
const LONG = Array.from({ length: 60 }, (_, day) => `Day ${day}: 没有下雨.`).join('\n');

const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));
const renamed = (tool, name) => ({ ...tool, name });

function offering(listed, offered, { system = undefined, ...options } = {}) {
  const session = hostSession();
  const server = session.startServer(listed, options);
  session.ask([SHELL, ...offered], [], system);
  return joinSession(session, [server]).found;
}

function returning(result, given, { asked = {}, sent = asked, offered = WEATHER } = {}) {
  const session = hostSession();
  const server = session.startServer([WEATHER]);
  const [id] = session.ask(prefixed([offered]), [['s__weather', asked]]);
  server.call('weather', sent, result);
  session.give(id, given);
  session.ask(prefixed([offered]));
  const { found, links } = joinSession(session, [server]);
  expect(links).toEqual(like(/^demo 0/));
  return found;
}

describe('definitions', () => {
  const [forecast, order] = [
    listedTool('查询天气', '查天气。'),
    listedTool('查询订单', '查订单。'),
  ];
  const [first, second] = ['north', 'south'].map((side) =>
    listedTool(`summarize_the_rainfall_of_the_${side}_for_each_station_in_the_country`, side),
  );
  const described = { ...WEATHER, description: LONG };
  const taking = (properties) => listedTool('weather', WEATHER.description, properties);

  test.each([
    [
      'names that collide',
      [forecast, order],
      [renamed(order, 's_____')],
      [/^tool-not-offered: .*both "查询天气" and "查询订单" into "s_____"/, /^tool-renamed/],
    ],
    [
      'long names that collide once cut',
      [first, second],
      [renamed(second, 'mcp_s_summarize_the_rainfall_o...or_each_station_in_the_country')],
      [/^tool-not-offered: .*both .*north/, /^tool-renamed/],
    ],
    [
      'a tool that is off, whose name has a hash',
      [forecast, order],
      [renamed(order, 's______0800aee7')],
      [/^tool-not-offered: .*"查询天气".*do not show why/, /^tool-renamed/],
    ],
    [
      'a tool that is off, in a host that keeps any name',
      [forecast, order],
      prefixed([order]),
      [/^tool-not-offered: .*"查询天气".*do not show why/],
    ],
    [
      "a lost tool that has the name of the host's own",
      [WEATHER, { ...SHELL, description: 'Runs a command on the station.' }],
      prefixed([WEATHER]),
      [/^tool-not-offered: .*"shell"/],
    ],
    [
      'a name that an unknown host made up',
      [WEATHER],
      [renamed(WEATHER, 't17')],
      [/^tool-renamed: .*"weather" as "t17"/],
    ],
    [
      'a cut description',
      [described],
      prefixed([{ ...described, description: `${LONG.slice(0, 100)}… [truncated]` }]),
      [/^description-cut: .*has 829 characters. The model got 113/],
    ],
    [
      'a description that is cut to a few words, under a prefix of any form',
      [listedTool('shipping', '查运费。返回寄到某个城市的价格。', CITY)],
      [listedTool('wm_shipping', '查运费。', CITY)],
      [/^description-cut/],
    ],
    [
      'a dropped constraint',
      [WEATHER],
      prefixed([taking({ city: { type: 'string' } })]),
      [/^constraints-dropped: .*: minLength\.$/],
    ],
    [
      'a dropped argument',
      [taking({ ...CITY, unit: { type: 'string' } })],
      prefixed([WEATHER]),
      [/^constraints-dropped: .*arguments: "unit"/],
    ],
    [
      'an added argument',
      [WEATHER],
      prefixed([taking({ ...CITY, wait: { type: 'boolean' } })]),
      [/^argument-added: .*"wait"/],
    ],
  ])('finds %s', (_, listed, offered, expected) => {
    expect(offering(listed, offered)).toEqual(like(...expected));
  });

  test('a tool that is off in a host which keeps such names apart has not collided', () => {
    const session = hostSession({ agent: 'codex_exec/0.177.3' });
    const server = session.startServer([forecast, order], { clientName: 'codex-mcp-client' });
    session.ask([renamed(order, '____')]);
    expect(joinSession(session, [server]).found).toEqual(like(/do not show why/, /^tool-renamed/));
  });

  const referring = {
    ...WEATHER,
    inputSchema: {
      type: 'object',
      properties: { city: { $ref: '#/$defs/City' } },
      $defs: { City: { const: 'Oslo' }, Unused: { maximum: 3 } },
    },
  };
  const bare = listedTool('ping', undefined);

  test.each([
    ['a plain prefix', [WEATHER, bare], prefixed([WEATHER, bare])],
    [
      'a note after a Chinese description',
      [listedTool('shipping', '查询寄到某个城市的运费，单位是元。', CITY)],
      [listedTool('wm_shipping', '查询寄到某个城市的运费，单位是元。（来自外卖）', CITY)],
    ],
    ['a suffix', [WEATHER], [renamed(WEATHER, 'weather_mcp_s')]],
    [
      'a description that is wrapped and labelled',
      [described],
      prefixed([{ ...described, description: `[s] ${LONG.replaceAll('\n', '\n  ')}` }]),
    ],
    ['an inlined reference', [referring], prefixed([taking({ city: { enum: ['Oslo'] } })])],
    [
      'a constraint that moved to the description',
      [WEATHER],
      prefixed([taking({ city: { type: 'string', description: '{minLength: 2}' } })]),
    ],
    [
      'a tool that is only for an app',
      [WEATHER, { ...ALERTS, _meta: { ui: { visibility: ['app'] } } }],
      prefixed([WEATHER]),
    ],
    [
      'a tool that the model can search for',
      [WEATHER, ALERTS],
      [...prefixed([WEATHER]), listedTool('ToolSearch', 'Finds tools.')],
    ],
    ["another host's server", [ALERTS, { ...SHELL, description: 'Runs it.' }], prefixed([WEATHER])],
    [
      "another host's server that has one tool in common with this host's",
      [WEATHER, ALERTS, forecast, order],
      [...prefixed([WEATHER]), ...prefixed([listedTool('tides', 'Gives the tides.')])],
    ],
  ])('finds nothing in %s', (_, listed, offered) => {
    expect(offering(listed, offered)).toEqual([]);
  });

  test('finds nothing in tools that a prompt sums up', () => {
    const system = `<system-reminder>\nMCP tools\n- "mcp__s__weather": "Day 0: 没有下雨...."\n</system-reminder>`;
    const own = ['tool_search', 'tool_call'].map((name) => listedTool(name, 'For MCP.'));
    const session = hostSession();
    const server = session.startServer([described]);
    session.ask(own, [], system);
    expect(joinSession(session, [server])).toMatchObject({ servers: ['demo'], found: [] });
  });

  test('instructions that the host escapes as XML are whole', () => {
    const instructions = 'Ask for <city> & "day" first, and then for the forecast.';
    const system = 'Ask for &lt;city&gt; &amp; &#34;day&quot; first, and then for the forecast.';
    expect(offering([WEATHER], prefixed([WEATHER]), { instructions, system })).toEqual([]);
  });

  test.each([
    ['Be of help.', [/^instructions-dropped: .*without/]],
    [`From "demo":\n> ${LONG.slice(0, 400)}`, [/^instructions-dropped: .*first 4\d%/]],
    [`From "demo":\n> ${LONG.replaceAll('\n', '\n> ')}`, []],
  ])('looks for the instructions in the whole request, %#', (system, expected) => {
    const found = offering([WEATHER], prefixed([WEATHER]), { instructions: LONG, system });
    expect(found).toEqual(like(...expected));
  });
});

describe('whose server it is', () => {
  test('a request without tools, or with only some, loses no tool', () => {
    const session = hostSession();
    const server = session.startServer([WEATHER, ALERTS]);
    for (const tools of [[], [WEATHER], [WEATHER, ALERTS]]) session.ask(prefixed(tools));
    expect(joinSession(session, [server])).toMatchObject({ servers: ['demo'], found: [] });
  });

  test("a copy with more tools is not taken for this host's", () => {
    const session = hostSession();
    const ours = session.startServer([WEATHER]);
    const copy = session.startServer([WEATHER, ALERTS], { name: 'copy' });
    session.ask(prefixed([WEATHER]));
    expect(joinSession(session, [copy, ours])).toMatchObject({ servers: ['demo'], found: [] });
  });

  test('a copy whose client is another host is not used, unless the user names it', () => {
    const session = hostSession({ agent: 'opencode/1.19.5' });
    const copy = session.startServer([WEATHER, ALERTS], { clientName: 'claude-ai' });
    session.ask(prefixed([WEATHER]));
    expect(joinSession(session, [copy])).toMatchObject({ servers: [], found: [] });
    expect(joinSession(session, [copy], [copy]).found).toEqual(like(/^tool-not-offered/));
  });

  test('a named server whose descriptions were all replaced is not said to be absent', () => {
    const session = hostSession();
    const server = session.startServer([WEATHER]);
    session.ask(prefixed([{ ...WEATHER, description: '由宿主翻译的说明' }]));
    expect(joinSession(session, [server], [server]).found).toEqual([]);
  });

  test('a copy that got calls which the model did not make is not used', () => {
    const session = hostSession();
    const copy = session.startServer([WEATHER, ALERTS]);
    session.ask(prefixed([WEATHER]));
    copy.call('alerts', {}, textResult('None.'));
    session.ask(prefixed([WEATHER]));
    expect(joinSession(session, [copy])).toMatchObject({ servers: [], found: [] });
  });

  test('the start before a fix, whose tap was killed, says nothing of the requests after it', () => {
    const session = hostSession();
    const before = session.startServer([renamed(WEATHER, '天气')], { name: 'before' });
    const after = session.startServer([WEATHER]);
    session.ask(prefixed([WEATHER]));
    expect(joinSession(session, [before, after])).toMatchObject({ servers: ['demo'], found: [] });
  });

  test('a tool that was added just before a request is not yet lost', () => {
    const session = hostSession();
    const server = session.startServer([WEATHER]);
    server.list([WEATHER, ALERTS]);
    session.ask(prefixed([WEATHER]));
    expect(joinSession(session, [server]).found).toEqual([]);
    session.wait(5000);
    session.ask(prefixed([WEATHER]));
    expect(joinSession(session, [server]).found).toEqual(like(/^tool-not-offered/));
  });

  test('a server with no tool in any request is reported only if the user names it', () => {
    const session = hostSession();
    const server = session.startServer([WEATHER]);
    session.ask([SHELL]);
    expect(joinSession(session, [server]).found).toEqual([]);
    expect(joinSession(session, [server], [server]).found).toEqual(like(/offers none of them/));
  });

  test.each([
    ['its tools come later', 'x', true, [/^tools-listed-late: .*none of them\.$/]],
    ['it has the same host', 'codex-mcp-client', false, [/^tools-listed-late: .*inferred/]],
    ['it has another host', 'opencode', false, []],
  ])('a server that answers late, if %s', (_, clientName, isOfferedLater, expected) => {
    const session = hostSession({ agent: isOfferedLater ? 'x' : 'codex_exec/0.177.3' });
    const server = session.startServer(undefined, { clientName });
    session.ask([SHELL]);
    server.becomeReady([WEATHER]);
    if (isOfferedLater) session.ask(prefixed([WEATHER]));
    expect(joinSession(session, [server]).found).toEqual(like(...expected));
  });
});

describe('calls', () => {
  const image = { content: [{ type: 'image', mimeType: 'image/png', data: PNG }] };
  const structured = { content: [], structuredContent: { degrees: 18 } };
  const days = Object.fromEntries(LONG.split('\n').map((line, day) => [`d${day}`, line]));
  const both = { ...textResult(JSON.stringify(days, null, 2)), structuredContent: days };
  const reordered = JSON.stringify(Object.fromEntries(Object.entries(days).sort()));
  const escaped = JSON.stringify(textResult(LONG)).replaceAll('雨', '\\u96e8');

  /** A text as FastMCP returns it. */
  const wrapped = (result) => ({ ...textResult(result), structuredContent: { result } });
  const pdf = { type: 'resource', resource: { mimeType: 'application/pdf', blob: PNG } };
  const sentence = 'It is warm and sunny in the whole of the northern region';

  test.each([
    [
      'a cut that is shorter than its note',
      textResult(LONG),
      `${LONG.slice(0, 400)}[truncated]${LONG.slice(-400)} ${'It is saved. '.repeat(9)}`,
      [/^result-cut: .*829.*a note/],
    ],
    ['a note alone', textResult(LONG), '...829 bytes truncated...', [/^result-cut/]],
    ["FastMCP's empty text", wrapped(''), '', []],
    ["FastMCP's text without a word", wrapped('[]'), '<result>[]</result>', []],
    ['nothing, for a text without a word', wrapped('✅'), '', [/^result-emptied: .*"✅"/]],
    ['its text without colours', textResult(`${sentence}\x1b[1;32m.\x1b[0m`), `${sentence}.`, []],
    [
      'other spellings of its numbers',
      textResult(`${sentence} [1.0,2.50]`),
      `${sentence} [1,2.5]`,
      [],
    ],
    [
      'a file',
      { content: [pdf] },
      [{ type: 'file', file: { file_data: `data:application/pdf;base64,${PNG}` } }],
      [],
    ],
    [
      'an uploaded image',
      image,
      [{ type: 'image_url', image_url: { url: 'https://a.example/1' } }],
      [],
    ],
    ['a cut end', textResult(LONG), `${LONG.slice(0, 200)} (more)`, [/^result-cut: .*829.*207/]],
    ['a cut start', textResult(LONG), LONG.slice(-200), [/^result-cut/]],
    ['cut JSON', textResult(LONG), escaped.slice(0, 300), [/^result-cut/]],
    ['nothing', structured, '', [/^result-emptied: .*only structuredContent/]],
    ['an empty wrapper', textResult('18'), '<result></result>', [/^result-emptied: .*"18"/]],
    ['base64', image, JSON.stringify(image), [/^result-as-base64/]],
    ['a placeholder', image, '[image]', [/^result-image-dropped/]],
    [
      'an image',
      image,
      [{ type: 'image_url', image_url: { url: `data:image/png;base64,${PNG}` } }],
      [],
    ],
    ['the whole result, escaped twice', textResult(LONG), JSON.stringify([escaped]), []],
    ['the structured content, reordered', both, reordered, []],
    ['nothing, for nothing', { content: [] }, '', []],
    ['a result that is only a tag', textResult('<ok/>'), '<ok/>', []],
  ])('a result that is given as %s', (_, result, given, expected) => {
    expect(returning(result, given)).toEqual(like(...expected));
  });

  test('a result that came after the host gave up is not compared', () => {
    const session = hostSession();
    const server = session.startServer([WEATHER]);
    const [id] = session.ask(prefixed([WEATHER]), [['s__weather', {}]]);
    const answer = server.send('tools/call', { name: 'weather', arguments: {} });
    session.give(id, 'The tool timed out.');
    session.ask(prefixed([WEATHER]));
    session.wait(5000);
    answer(image);
    expect(joinSession(session, [server])).toMatchObject({ links: like(/^demo 0/), found: [] });
  });

  test('an argument that the host adds is found, and one that the model makes up is not', () => {
    const sunny = [textResult('Sunny.'), 'Sunny.'];
    expect(returning(...sunny, { sent: { session: 7 } })).toEqual(like(/^argument-added.*session/));
    expect(returning(...sunny, { asked: { mood: 'good' } })).toEqual([]);
  });

  test('what a reloading tap asks the server is not taken for what the host knows', () => {
    const session = hostSession();
    const server = session.startServer([WEATHER]);
    server.add(clientFrame({ id: 'reload-1', method: 'tools/list' }, { byTap: true }));
    server.add(serverFrame({ id: 'reload-1', result: { tools: [WEATHER, ALERTS] } }));
    session.wait(5000);
    session.ask(prefixed([WEATHER]));
    expect(joinSession(session, [server])).toMatchObject({ servers: ['demo'], found: [] });
  });

  test("what a tap changed is not taken for the host's doing", () => {
    const session = hostSession();
    const server = session.startServer([WEATHER, ALERTS]);
    const replace = (id, result) =>
      server.add(serverFrame({ id, result }, { from: 'inspector', parent: server.events.length }));
    replace(2, { tools: [WEATHER] });
    const [id] = session.ask(prefixed([WEATHER]), [['s__weather', {}]]);
    server.call('weather', {}, textResult(LONG));
    replace(3, textResult(LONG.slice(0, 200)));
    session.give(id, LONG.slice(0, 200));
    session.ask(prefixed([WEATHER]));
    expect(joinSession(session, [server])).toMatchObject({ links: like(/^demo 0/), found: [] });
  });
});
