import type { Command } from 'commander';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { ModelChoice } from '@/lib/model/choice';
import { DEFAULT_MAX_STEPS, MAX_STEPS } from '@/lib/limits';
import { Models } from '@/proxy/model/models';
import { namedModels, type ModelFlags } from '@/proxy/model/named-models';
import { stateFolder } from '@/proxy/store/state-folder';
import { TerminalChat, type ChatFlags } from '../chat/terminal-chat';
import { OWN_OPTIONS } from '../help';
import { withHostOption } from '../host-option';
import { defineCommon, parseInvocation } from '../invocation';
import { withModelOptions } from '../model-options';
import { wholeNumber } from '../server-options';
import { withServer } from '../with-server';

export function define(command: Command): void {
  withHostOption(withModelOptions(command))
    .optionsGroup(OWN_OPTIONS)
    .option('-y, --yes', msg`run every call that the model asks for, without asking`)
    .option('--system <text>', msg`a system prompt, which comes before the server's instructions`)
    .option(
      '--max-steps <number>',
      msg`the most requests to the model for one message (default: ${DEFAULT_MAX_STEPS})`,
      wholeNumber(1, MAX_STEPS),
    );
  defineCommon(command, msg`print one JSON object for each message, and nothing else`, [
    'server.py --model deepseek/deepseek-chat',
    'server.py "What is 1 plus 2?" --model ollama/qwen3 --yes',
    '"我有点饿" --base-url http://localhost:8080/v1 --model local --json -- uv run main.py',
  ]);
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const invocation = parseInvocation<ChatFlags & ModelFlags>(command, argv, {
    most: 1,
    // No program's name has a space, a question mark or a Chinese character.
    isOptional: (word) => /[^!->@-~]/.test(word),
  });
  const { flags, operands } = invocation;
  const [message] = operands;
  if (message?.trim() === '')
    throw new InputError(msg`MESSAGE is empty. Write one, or leave it out to chat in a loop.`);
  const choice = onlyModel(flags);
  const models = new Models(stateFolder(), [choice]);
  try {
    const chat = new TerminalChat(models.clientFor(choice), flags, message);
    return await withServer(invocation, (driver, activity) => chat.run(driver, activity), chat);
  } finally {
    await models.close();
  }
}

function onlyModel(flags: ModelFlags): ModelChoice {
  const [choice, second] = namedModels(flags);
  if (second) throw new InputError(msg`chat takes one --model. To compare several, use eval.`);
  if (choice) return choice;
  throw new InputError(
    [
      msg`Name a model, in one of these ways:`,
      `  ${msg`--model deepseek/deepseek-chat   a provider, with its key in a variable (DEEPSEEK_API_KEY)`}`,
      `  ${msg`--model ollama/qwen3             a model on this machine, with no key`}`,
      `  ${msg`--base-url URL --model NAME      any OpenAI-compatible address`}`,
    ].join('\n'),
  );
}
