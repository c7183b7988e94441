import { Command } from 'commander';
import { msg } from '@/lib/i18n/text';
import { PRODUCT } from '@/proxy/package-info';
import { COMMANDS, type CommandModule } from './commands';
import { withLanguageOption } from './language';

export async function loadCommand(
  name: string,
): Promise<{ module: CommandModule; command: Command } | undefined> {
  const entry = COMMANDS.get(name);
  if (!entry) return undefined;
  const module = await entry.load();
  const command = new Command(`${PRODUCT.name} ${name}`)
    .usage(`${entry.operands} [options]`)
    .description(`${entry.summary.charAt(0).toUpperCase()}${entry.summary.slice(1)}.`)
    .helpOption('-h, --help', msg`show this help`)
    .showHelpAfterError(msg`Usage: ${PRODUCT.name} ${name} ${entry.operands} [options]`)
    .allowExcessArguments()
    .exitOverride();
  module.define(command);
  return { module, command: withLanguageOption(command) };
}
