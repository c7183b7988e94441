import { Command } from 'commander';
import { msg } from '@/lib/i18n/text';
import { PRODUCT } from '@/proxy/package-info';
import { COMMANDS, type CommandModule } from './commands';
import { withGeneralOptions } from './help';
import { withLocalizedErrors } from './parse-errors';

export async function loadCommand(
  name: string,
): Promise<{ module: CommandModule; command: Command } | undefined> {
  const entry = COMMANDS.get(name);
  if (!entry) return undefined;
  const module = await entry.load();
  const command = new Command(`${PRODUCT.name} ${name}`)
    .usage(msg`${entry.operands} [options]`)
    .description(entry.summary)
    .allowExcessArguments()
    .exitOverride();
  module.define(command);
  return { module, command: withGeneralOptions(withLocalizedErrors(command)) };
}
