import { writeFileSync } from 'node:fs';
import { faultsOf, poPath, readPo, renewedEntries, translatedLanguages } from './catalogues';
import { readSource } from './source-messages';

// Adds the source's new messages to each catalogue, drops the old ones, and lists what is left to do.

const { messages, faults } = readSource();
for (const language of translatedLanguages()) {
  const po = readPo(language);
  po.items = renewedEntries(po, messages);
  writeFileSync(poPath(language), po.toString());
  faults.push(...faultsOf(po, messages).map((fault) => `${poPath(language)}: ${fault}`));
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
