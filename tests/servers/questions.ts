// What the two interactive servers ask, so that one test serves both eras.

export const text = (content: unknown) => ({
  content: [
    {
      type: 'text' as const,
      text: typeof content === 'string' ? content : `got ${JSON.stringify(content)}`,
    },
  ],
});

export const QUESTIONS = {
  ask_form: () => ({
    method: 'elicitation/create',
    params: {
      mode: 'form',
      message: '确认退款？',
      requestedSchema: {
        type: 'object',
        properties: { reason: { type: 'string' }, amount: { type: 'number', default: 18 } },
        required: ['reason'],
      },
    },
  }),
  ask_url: (url: string) => ({
    method: 'elicitation/create',
    params: { mode: 'url', message: 'Link your account', url, elicitationId: 'e1' },
  }),
  ask_model: () => ({
    method: 'sampling/createMessage',
    params: {
      messages: [{ role: 'user', content: { type: 'text', text: 'Weather in Oslo?' } }],
      maxTokens: 50,
      modelPreferences: { speedPriority: 0.9 },
      tools: [
        {
          name: 'weather',
          description: 'Looks it up',
          inputSchema: {
            type: 'object',
            properties: { city: { $ref: '#/$defs/City' } },
            $defs: { City: { type: 'string' } },
          },
        },
      ],
    },
  }),
  ask_roots: () => ({ method: 'roots/list' }),
};
