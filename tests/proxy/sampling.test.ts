import { describe, expect, test } from 'vitest';
import { answerSampling } from '@/proxy/chat/answer-sampling';
import { transcriptOf } from '@/proxy/chat/conversation';
import { Models } from '@/proxy/model/models';
import { namedModels } from '@/proxy/model/named-models';
import { connect, defer } from '../support/connect';
import { sdkServer } from '../support/paths';
import { scriptedModel } from '../support/scripted-model';

describe.each(['legacy', 'modern'])('%s', (era) => {
  test('a failure leaves the question open, a reply answers it, and Reject stops the model', async () => {
    const { connection, trace, home, events } = await connect([sdkServer(`interactive-${era}`)]);
    const { baseUrl, requests } = await scriptedModel(
      defer,
      (_, response) => void response.writeHead(400).end('{"error":{"message":"No."}}'),
      { calls: [['weather', '{"city":"Oslo"}']] },
      () => undefined,
    );
    const [choice] = namedModels({ baseUrl, model: ['scripted'] });
    const models = new Models(home);
    defer(() => models.close());
    const { questions } = connection;
    const answer = (id: number) => answerSampling(connection, id, models.clientFor(choice));
    const run = () => connection.call('tools/call', { name: 'ask_model', arguments: {} });

    const call = run();
    await expect.poll(() => questions.state).toHaveLength(1);
    expect(requests).toEqual([]);
    expect((await answer(1)).evidence.join()).toContain('No.');
    expect(await answer(1)).toBeUndefined();
    await call;
    expect(requests[1].body).toMatchObject({
      max_tokens: 50,
      messages: [{ role: 'user', content: 'Weather in Oslo?' }],
      tools: [{ function: { name: 'weather' } }],
    });
    const { raw } = events().findLast(({ kind, from }) => kind === 'frame' && from === 'server');
    expect(JSON.parse(JSON.parse(raw).result.content[0].text.replace('got ', ''))).toMatchObject({
      model: 'scripted',
      stopReason: 'toolUse',
      content: [{ type: 'tool_use', name: 'weather', input: { city: 'Oslo' } }],
    });

    const rejected = run();
    await expect.poll(() => questions.state).toHaveLength(1);
    const answering = answer(2);
    await expect.poll(() => requests).toHaveLength(3);
    questions.answer(2, undefined);
    await Promise.all([answering, rejected]);

    const begun = events().filter(({ purpose }) => purpose === 'sampling');
    const endings = begun.map(({ seq }) => transcriptOf(trace, seq).update().ending);
    expect(endings).toEqual(['failed', 'calls', 'stopped']);
  });
});
