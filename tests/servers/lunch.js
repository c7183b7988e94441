// Tools for a model to choose between.
import process from 'node:process';
import { greeting, serve, text } from './by-hand.js';

const tool = (name, description, properties = {}, required = []) => ({
  name,
  description,
  inputSchema: { type: 'object', properties, required },
});

const TOOLS = [
  tool(
    'choose_lunch',
    'Picks a dish for a hungry user.',
    {
      cuisine: { enum: ['川菜', '粤菜', 'any'], description: 'The kind of food.' },
      people: { type: 'integer', default: 1 },
      table: { type: 'string', pattern: '(?P<python>\\d+)' },
    },
    ['cuisine'],
  ),
  tool('orders.get', 'Finds an order.', { id: { type: 'integer' } }, ['id']),
  tool('cancel_all', 'Cancels every order.'),
  tool('crash', 'Ends the server.'),
];

serve({
  ...(process.argv.includes('endless-resources') && {
    initialize: () => greeting({ tools: {}, resources: {} }),
    'resources/list': () => undefined,
  }),
  'tools/list': () => ({ tools: TOOLS }),
  'tools/call': ({ params: { name, arguments: args } }) => {
    if (name === 'crash') process.exit(1);
    if (args.id === 404) return { ...text('No such order.'), isError: true };
    return text(name === 'choose_lunch' ? '麻婆豆腐' : 'shipped');
  },
});
