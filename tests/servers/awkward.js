// A server whose tools each host renames, rewrites or loses in its own way.
import { greeting, serve, text } from './by-hand.js';

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const LONG_NAME = 'summarize_the_quarterly_rainfall_of_every_station_in_the_whole_country';

const tool = (name, description, properties = {}, required = []) => ({
  name,
  description,
  inputSchema: { type: 'object', properties, required },
});

const TOOLS = [
  tool(
    'weather',
    'Gives the forecast for a city.',
    {
      city: { type: 'string', title: 'City', minLength: 2, pattern: '^[^0-9]+$' },
      days: { type: 'integer', minimum: 1, maximum: 7, default: 3 },
    },
    ['city'],
  ),
  tool('files.read', 'Reads a file.', { path: { type: 'string', format: 'uri-reference' } }),
  tool(LONG_NAME, `Sums up rainfall. ${'It covers each station. '.repeat(150)}`.trim()),
  tool('查询天气', '查询一个城市的天气。', { 城市: { type: 'string' } }),
  tool('查询订单', '查询一个订单。', { 订单号: { type: 'string' } }),
  tool('picture', 'Draws a map.'),
  tool('archive', 'Lists all readings.'),
  tool('totals', 'Counts the stations.'),
];

const RESULTS = {
  weather: ({ city }) => text(`Sunny in ${city}.`),
  picture: () => ({ content: [{ type: 'image', mimeType: 'image/png', data: PIXEL }] }),
  archive: () =>
    text(Array.from({ length: 6000 }, (_, day) => `Day ${day}: no rain fell.`).join('\n')),
  totals: () => ({ content: [], structuredContent: { stations: 42 } }),
};

serve({
  initialize: ({ params: { protocolVersion } }) => ({
    ...greeting(),
    protocolVersion,
    serverInfo: { name: 'awkward', version: '0.0.1' },
    instructions: 'Always name the city in English.',
  }),
  'tools/list': () => ({ tools: TOOLS }),
  'tools/call': ({ params }) => RESULTS[params.name]?.(params.arguments) ?? text('Done.'),
});
