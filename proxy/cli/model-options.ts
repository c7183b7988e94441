import { Option, type Command } from 'commander';
import { msg } from '@/lib/i18n/text';
import { API_KINDS, TOOL_STYLES } from '@/lib/model/api';
import { collect } from './server-options';

/** Declares the flags that `namedModels` reads. */
export function withModelOptions(command: Command): Command {
  return command
    .optionsGroup(msg`Model options:`)
    .option(
      '--model <name>',
      msg`the model, as PROVIDER/NAME, or only its name with --base-url`,
      collect,
    )
    .option(
      '--base-url <url>',
      msg`the address of the model's API, such as http://localhost:8080/v1`,
    )
    .addOption(new Option('--api <kind>', msg`the API that the address speaks`).choices(API_KINDS))
    .addOption(
      new Option(
        '--tool-style <style>',
        msg`prompt describes the tools in the system prompt, for a model without function calling`,
      ).choices(TOOL_STYLES),
    );
}
