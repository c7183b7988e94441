// @module-tag extended
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { expect, test } from 'vitest';
import * as z3 from 'zod/v3';
import * as z4 from 'zod/v4';
import { describeSchema } from '@/lib/schema/describe';
import { exampleFor } from '@/lib/schema/example';
import { createValidator } from '@/lib/schema/validate';
import { connect, defer, textOf } from '../support/connect';
import { reachableFields, throughForm } from '../support/form-walk';
import { legacyHandler, serve } from '../support/http-servers';
import { referenceServer, scratchFolder, testServer } from '../support/paths';
import { hasPython, NO_PYTHON } from '../support/python';

/** Checks that each tool has real controls and a valid example, and returns the examples. */
async function examplesOf({ connection }) {
  const { tools } = (await connection.session.request('tools/list')).answer.response.result;
  expect(tools.length).toBeGreaterThan(0);
  return tools.map(({ name, inputSchema }) => {
    const field = describeSchema(inputSchema);
    expect(
      reachableFields(field).filter(({ kind }) => kind === 'json'),
      name,
    ).toEqual([]);
    const example = exampleFor(inputSchema);
    const asJson = [];
    expect(throughForm(field, example, asJson)).toEqual(example);
    expect([asJson, createValidator(inputSchema)(example)], name).toEqual([[], []]);
    return [name, example];
  });
}

async function expectExamplesAccepted(server) {
  for (const [name, example] of await examplesOf(server))
    expect(textOf(await server.call(name, example)), name).toBe('valid');
}

test.each(['everything', 'filesystem', 'memory'])('every tool of the %s server', async (name) => {
  const args = name === 'filesystem' ? [scratchFolder(defer)] : [];
  expect(
    (await examplesOf(await connect([referenceServer(name), ...args]))).length,
  ).toBeGreaterThan(8);
});

test('pydantic models, whose examples pydantic accepts', async ({ skip }) => {
  skip(!hasPython, NO_PYTHON);
  await expectExamplesAccepted(await connect([testServer('models.py')]));
});

test.each([
  ['zod 3', z3],
  ['zod 4', z4],
])('%s models, whose examples zod accepts', async (_, z) => {
  const address = z.object({
    city: z.string().min(2),
    zip: z
      .string()
      .regex(/^\d{6}$/)
      .nullable()
      .optional(),
  });
  const tree = z.object({ name: z.string(), kids: z.array(z.lazy(() => tree)) });
  const inputSchema = {
    home: address,
    work: address.nullish(),
    tree,
    pet: z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('cat'), lives: z.number().int().min(1).max(9) }),
      z.object({ kind: z.literal('dog') }),
    ]),
    both: z.intersection(
      z.object({ a: z.string() }),
      z.object({ b: z.number().positive().multipleOf(0.25) }),
    ),
    key: z.union([z.number(), z.string()]),
    pair: z.tuple([z.string(), z.boolean()]),
    counts: z.record(z.string(), z.number().int()),
    byColor: z.record(z.enum(['red', 'green']), z.number()),
    level: z.union([z.literal(1), z.literal(2)]),
    formats: z.object({
      mail: z.string().email(),
      link: z.string().url(),
      id: z.string().uuid(),
      at: z.string().datetime(),
      day: z.string().date(),
      file: z.string().base64(),
    }),
    anything: z.any(),
  };
  const create = () => {
    const server = new McpServer({ name: 'zod', version: '1' });
    server.registerTool('all', { inputSchema }, () => ({
      content: [{ type: 'text', text: 'valid' }],
    }));
    return server;
  };
  await expectExamplesAccepted(
    await connect([`${(await serve(legacyHandler(create), defer)).origin}/mcp`]),
  );
});
