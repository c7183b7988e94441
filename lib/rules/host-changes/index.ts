import { msg } from '@/lib/i18n/text';
import { HOST_SOURCES, HOSTS_AS_RUN } from '@/lib/problems/host-sources';
import type { RuleInfo } from '@/lib/problems/problem';

const { claudeCode, cline, codex, geminiCli, opencode, qwenCode } = HOST_SOURCES;

/** These rules compare two traces, so `lib/timeline/` runs them, and they watch no run. */
export const HOST_CHANGES = {
  notOffered: {
    id: 'tool-not-offered',
    severity: 'warning',
    message: msg`A tool never reached the model`,
    fix: msg`Check that the tool is switched on in the host, and that the host is within its limit on tools. Then look at the tool's own problems in the server's trace.`,
    sources: [opencode, geminiCli],
  },
  late: {
    id: 'tools-listed-late',
    severity: 'warning',
    message: msg`The host asked its model before the server had listed its tools`,
    fix: msg`Make the server answer sooner, by moving slow imports and downloads out of its start. In Codex, set required = true in the server's entry.`,
    sources: [codex, cline],
  },
  renamed: {
    id: 'tool-renamed',
    severity: 'warning',
    message: msg`The model knows a tool by another name`,
    fix: msg`Give the tool a short name that uses only A-Z, a-z, 0-9, _ and -. Until then, the model cannot match the tool to a description or prompt that uses its real name.`,
    sources: HOSTS_AS_RUN,
  },
  descriptionCut: {
    id: 'description-cut',
    severity: 'warning',
    message: msg`The model got only a part of a tool's description`,
    fix: msg`Shorten the description, and begin it with when to use the tool.`,
    sources: [claudeCode],
  },
  constraintsDropped: {
    id: 'constraints-dropped',
    severity: 'warning',
    message: msg`The host left parts of a tool's schema out`,
    fix: msg`Say each limit and default in the argument's description too, and check the arguments in the server.`,
    sources: [codex],
  },
  instructionsDropped: {
    id: 'instructions-dropped',
    severity: 'warning',
    message: msg`The server's instructions did not reach the model whole`,
    fix: msg`Put what the model must know in the descriptions of the tools.`,
    sources: [cline, claudeCode],
  },
  argumentAdded: {
    id: 'argument-added',
    severity: 'warning',
    message: msg`The host added an argument`,
    fix: msg`Let the server ignore arguments that it does not know.`,
    sources: [geminiCli],
  },
  resultCut: {
    id: 'result-cut',
    severity: 'warning',
    message: msg`The model got only a part of a result`,
    fix: msg`Return less at a time, with what matters first, and add an argument that asks for the next page.`,
    sources: HOSTS_AS_RUN,
  },
  resultEmptied: {
    id: 'result-emptied',
    severity: 'warning',
    message: msg`A result reached the model empty`,
    fix: msg`Return the result in a text block too. Some hosts give the model nothing of structuredContent.`,
    sources: [geminiCli],
  },
  base64: {
    id: 'result-as-base64',
    severity: 'warning',
    message: msg`The model got binary data as base64 text`,
    fix: msg`Describe the data in a text block, and return a link or a path in its place. A model cannot read base64, and each character costs tokens.`,
    sources: [cline],
  },
  imageDropped: {
    id: 'result-image-dropped',
    severity: 'warning',
    message: msg`A result's image did not reach the model`,
    fix: msg`Say what the image shows in a text block. If the model takes images, declare that in the host's settings for the model.`,
    sources: [qwenCode, opencode],
  },
} satisfies Record<string, RuleInfo>;

export const HOST_CHANGE_RULES: RuleInfo[] = Object.values(HOST_CHANGES);
