import type { Turn } from '@/lib/chat/state';
import { InputError } from '@/lib/errors';
import { offerAs } from '@/lib/host-profiles/offer';
import { describeImitation } from '@/lib/host-profiles/profile';
import { localize, msg, t } from '@/lib/i18n/text';
import { excerpt } from '@/lib/text/plain';
import { oneLine, styled } from '@/lib/text/styled';
import { Conversation } from '@/proxy/chat/conversation';
import type { Approver, Decision, ProposedCall } from '@/proxy/chat/settle-call';
import type { Driver } from '@/proxy/driver/driver';
import { offerOf } from '@/proxy/chat/servers';
import { stringAt } from '@/lib/json/value';
import { modelLabel } from '@/lib/model/choice';
import { noteOnLostName } from '@/lib/model/tool-names';
import { formatCount } from '@/lib/text/units';
import type { ModelClient } from '@/proxy/model/model-client';
import type { ActivityPrinter } from '../activity-printer';
import { canAsk, terminalAnswerer } from '../answers';
import { EXIT } from '../exit-codes';
import { isOutputClosed, printJson, tell, tellLines } from '../terminal';
import { askApproval } from './ask-approval';
import { exitCodeOf, reportOf, tellEnding } from './ending';
import { pipedMessages, typedMessages } from './messages';
import { TurnPrinter } from './turn-printer';

const TITLE_LENGTH = 100;

export interface ChatFlags {
  yes?: boolean;
  system?: string;
  maxSteps?: number;
  json?: boolean;
}

/** A conversation at a terminal or in a pipe: one message, or each one that is read. */
export class TerminalChat {
  /** Set while the model works on a message. */
  private work: AbortController | undefined;
  private conversation: Conversation | undefined;
  private readonly alwaysAllowed = new Set<string>();
  /** Whether a user is there to go on after a failure or a stop. */
  private readonly isInteractive: boolean;

  constructor(
    private readonly model: ModelClient,
    private readonly flags: ChatFlags,
    private readonly message: string | undefined,
  ) {
    this.isInteractive = message === undefined && canAsk();
  }

  readonly answer = terminalAnswerer(() => this.work?.signal);

  /** The first Ctrl+C stops only the model's work, so that the trace says how it ended. */
  readonly handlesSignal = (signal: NodeJS.Signals): boolean => {
    const isWorking = this.work?.signal.aborted === false;
    this.work?.abort();
    return isWorking && signal === 'SIGINT';
  };

  /** Resolves with the exit code. */
  async run(driver: Driver, activity: ActivityPrinter): Promise<number> {
    // A list that cannot be read fails the command, before any token is paid for.
    await driver.list('tools');
    const { host } = this.model;
    const offer = offerOf(driver.connection, host);
    const { name, tools } = offer;
    activity.pause();
    if (host) {
      tellLines([[styled('dim', localize(describeImitation(host)))]]);
      for (const { why } of offerAs(host, [offer]).lost) tell(oneLine(localize(why)));
    }
    if (tools.length === 0) tell(t`The server lists no tools, so the model has none to call.`);
    for (const tool of tools) {
      const note = noteOnLostName(stringAt(tool, 'name') ?? '');
      if (note) tell(oneLine(localize(note)));
    }
    if (this.isInteractive) {
      const about = t`${modelLabel(this.model.choice)} has ${formatCount(tools.length, 'tool')} of ${name}. Ctrl+C stops an answer, and Ctrl+D leaves.`;
      tellLines([[styled('dim', oneLine(about))]]);
    }
    for await (const text of this.messages()) {
      const exitCode = await this.send(text, driver, activity);
      // This throws the diagnosis of a server that has died.
      await driver.connected();
      if ((exitCode !== EXIT.ok && !this.isInteractive) || isOutputClosed()) return exitCode;
    }
    if (this.conversation || this.isInteractive) return EXIT.ok;
    throw new InputError(msg`Standard input has no message. Put one in quotes after the target.`);
  }

  private messages(): string[] | AsyncIterable<string> {
    if (this.message !== undefined) return [this.message];
    return this.isInteractive ? typedMessages() : pipedMessages();
  }

  private async send(text: string, driver: Driver, activity: ActivityPrinter): Promise<number> {
    const { model, flags } = this;
    const { connection } = driver;
    const title = excerpt(text, TITLE_LENGTH);
    const conversation = (this.conversation ??= Conversation.begin(connection, {
      purpose: 'chat',
      title,
    }));
    conversation.say([{ type: 'text', text }]);
    const earlier = conversation.transcript.length;
    const printer = new TurnPrinter(conversation, connection.trace, activity, flags);
    const { signal } = (this.work = new AbortController());
    const approve: Approver = async (call) => {
      printer.showCall(call.index);
      const decision = await this.decide(call, signal);
      if (decision !== 'deny') activity.resume();
      return decision;
    };
    const end = await conversation
      .respond({
        model,
        servers: [driver],
        system: flags.system,
        maxSteps: flags.maxSteps,
        approve: flags.yes || canAsk() ? approve : undefined,
        signal,
      })
      .finally(() => {
        printer.stop();
        // This also closes a server's question that has outlived its call.
        this.work?.abort();
      });
    const turns = conversation.transcript.items
      .slice(earlier)
      .filter((item): item is Turn => item.kind === 'turn');
    if (flags.json) printJson(reportOf(text, end, turns), this.message === undefined ? 0 : 2);
    tellEnding(end, turns);
    return exitCodeOf(end, turns, connection.trace);
  }

  private async decide(call: ProposedCall, signal: AbortSignal): Promise<Decision> {
    if (this.flags.yes || this.alwaysAllowed.has(call.tool.name)) return 'allow';
    const choice = await askApproval(call, signal);
    if (choice !== 'always') return choice;
    this.alwaysAllowed.add(call.tool.name);
    return 'allow';
  }
}
