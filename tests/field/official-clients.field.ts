import { vi } from 'vitest';
import { compare, expectAgreement } from '../support/differential/compare';
import { mutatedSessions } from '../support/differential/mutations';
import { pythonEnvironment } from '../support/python-environments';
import { defer, test } from './support/field-test';

// To explore, set PROPERTY_SEED. PROPERTY_RUNS is the number of sessions of each kind.
test('the rules report whatever an official client refuses', async ({ need }) => {
  await need(() => pythonEnvironment('mcp-1'));
  // The clients' validators print a warning for each format that they do not know.
  vi.spyOn(console, 'warn').mockReturnValue();
  expectAgreement(await compare(mutatedSessions(Number(process.env.PROPERTY_RUNS ?? 300)), defer));
});
