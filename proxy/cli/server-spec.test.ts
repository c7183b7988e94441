import { expect, test } from 'vitest';
import { withFlags } from './server-spec';

const oauth = { clientId: 'saved', clientSecret: 'secret', scope: 'read' };
const clientMetadataUrl = 'https://a.test/client.json';

test.each([
  [{}, oauth],
  [{ scope: 'write' }, { ...oauth, scope: 'write' }],
  [{ clientId: 'saved' }, oauth],
  [{ clientSecret: 'new' }, { ...oauth, clientSecret: 'new' }],
  [{ clientId: 'other' }, { clientId: 'other', scope: 'read' }],
  [{ clientMetadataUrl }, { clientMetadataUrl, scope: 'read' }],
])(
  "the flags %j change only their part of a saved server's OAuth settings",
  async (flags, expected) => {
    const saved = { target: { kind: 'url', url: 'https://a.test/mcp' }, oauth };
    expect((await withFlags(saved, flags)).oauth).toEqual(expected);
  },
);
