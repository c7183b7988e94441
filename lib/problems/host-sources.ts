import { hostSource, reportedSource, testedSource } from './rule';

const issue = (repository: string, number: number): string =>
  `https://github.com/${repository}/issues/${number}`;

/** Sources for the hosts' limits: documentation, code, a user's report, or a version that we ran. */
export const HOST_SOURCES = {
  anthropicNames: hostSource(
    'Anthropic API',
    'https://docs.claude.com/en/docs/agents-and-tools/tool-use/implement-tool-use',
  ),
  anthropicRoot: reportedSource('Anthropic API', issue('software-mansion/argent', 773)),
  anthropicKeys: reportedSource('Anthropic API', issue('freee/freee-mcp', 15)),
  claudeDesktopNames: reportedSource('Claude Desktop', issue('l22-io/orchard-mcp', 14)),
  claudeCode: hostSource('Claude Code', 'https://code.claude.com/docs/en/mcp'),
  openAiNames: hostSource(
    'OpenAI',
    'https://github.com/openai/openai-node/blob/master/src/resources/shared.ts',
  ),
  openAiCount: reportedSource('OpenAI', issue('zed-industries/zed', 32946)),
  openAiArrays: reportedSource('OpenAI', issue('spacelift-io/spacectl', 402)),
  openAiRoot: reportedSource('OpenAI', issue('langchain-ai/langchainjs', 9804)),
  geminiNames: hostSource('Gemini API', 'https://github.com/googleapis/js-genai'),
  geminiKeywords: reportedSource('Gemini API', issue('promptfoo/promptfoo', 6902)),
  geminiTypes: reportedSource('Gemini API', issue('zed-industries/zed', 44875)),
  vsCode: hostSource('VS Code', 'https://github.com/microsoft/vscode-copilot-chat'),
  cursorNames: reportedSource('Cursor', issue('ComposioHQ/composio', 2788)),
  cline: testedSource('Cline 3.0.76', 'https://github.com/cline/cline'),
  codex: testedSource('Codex 0.177.3', 'https://github.com/openai/codex'),
  geminiCli: testedSource('Gemini CLI 0.72.0', 'https://github.com/google-gemini/gemini-cli'),
  opencode: testedSource('opencode 1.19.5', 'https://opencode.ai'),
  qwenCode: testedSource('Qwen Code 0.24.4', 'https://github.com/QwenLM/qwen-code'),
  windsurf: hostSource('Windsurf', 'https://docs.windsurf.com/windsurf/cascade/mcp'),
};

const { cline, qwenCode, opencode, codex, geminiCli } = HOST_SOURCES;

/** The hosts that were run against a scripted model, to see what they do with a server. */
export const HOSTS_AS_RUN = [cline, qwenCode, opencode, codex, geminiCli];
