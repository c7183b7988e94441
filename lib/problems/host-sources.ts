import { msg } from '@/lib/i18n/text';
import { hostSource } from './rule';

const issue = (repository: string, number: number): string =>
  `https://github.com/${repository}/issues/${number}`;

/** Sources for the hosts' limits: documentation, code, a user's report, or a version that we ran. */
export const HOST_SOURCES = {
  anthropicNames: hostSource(
    msg`Anthropic API`,
    'https://docs.claude.com/en/docs/agents-and-tools/tool-use/implement-tool-use',
  ),
  anthropicRoot: hostSource(msg`Anthropic API, as reported`, issue('software-mansion/argent', 773)),
  anthropicKeys: hostSource(msg`Anthropic API, as reported`, issue('freee/freee-mcp', 15)),
  claudeDesktopNames: hostSource(msg`Claude Desktop, as reported`, issue('l22-io/orchard-mcp', 14)),
  claudeCode: hostSource(msg`Claude Code`, 'https://code.claude.com/docs/en/mcp'),
  openAiNames: hostSource(
    'OpenAI',
    'https://github.com/openai/openai-node/blob/master/src/resources/shared.ts',
  ),
  openAiCount: hostSource(msg`OpenAI, as reported`, issue('zed-industries/zed', 32946)),
  openAiArrays: hostSource(msg`OpenAI, as reported`, issue('spacelift-io/spacectl', 402)),
  openAiRoot: hostSource(msg`OpenAI, as reported`, issue('langchain-ai/langchainjs', 9804)),
  geminiNames: hostSource(msg`Gemini API`, 'https://github.com/googleapis/js-genai'),
  geminiKeywords: hostSource(msg`Gemini API, as reported`, issue('promptfoo/promptfoo', 6902)),
  geminiTypes: hostSource(msg`Gemini API, as reported`, issue('zed-industries/zed', 44875)),
  vsCode: hostSource('VS Code', 'https://github.com/microsoft/vscode-copilot-chat'),
  cursorNames: hostSource(msg`Cursor, as reported`, issue('ComposioHQ/composio', 2788)),
  cline: hostSource(msg`Cline 3.0.76, as run`, 'https://github.com/cline/cline'),
  codex: hostSource(msg`Codex 0.177.3, as run`, 'https://github.com/openai/codex'),
  geminiCli: hostSource(
    msg`Gemini CLI 0.72.0, as run`,
    'https://github.com/google-gemini/gemini-cli',
  ),
  opencode: hostSource(msg`opencode 1.19.5, as run`, 'https://opencode.ai'),
  qwenCode: hostSource(msg`Qwen Code 0.24.4, as run`, 'https://github.com/QwenLM/qwen-code'),
  windsurf: hostSource('Windsurf', 'https://docs.windsurf.com/windsurf/cascade/mcp'),
};

const { cline, qwenCode, opencode, codex, geminiCli } = HOST_SOURCES;

/** The hosts that were run against a scripted model, to see what they do with a server. */
export const HOSTS_AS_RUN = [cline, qwenCode, opencode, codex, geminiCli];
