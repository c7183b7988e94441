// How to run each terminal host against a scripted model, with its telemetry and updates off.
import type { ToolCall } from './scripted-model';

export interface HostRunner {
  /** As in Copy as config. */
  name: string;
  /** Its version is the `testedVersion` of the host's row. */
  npmPackage: string;
  /** The config that its `mcp add` writes, from the home folder (`~/`) or the project (`./`). */
  configFile: string;
  /** Its other settings, in files of their own. */
  files?: Record<string, object>;
  env: (model: string) => Record<string, string>;
  /** The commands that give it a prompt, to run in turn. */
  commands: (model: string, servers: string[]) => string[][];
  /** What a model must say to have a server's tool called. */
  calls: (server: string, tool: string, args: object) => ToolCall[];
}

const KEY = 'dummy-key';
const MODEL = 'scripted';
const PROMPT = 'Use the tool.';
const QUIET = {
  general: { enableAutoUpdate: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
};
const OPENCODE_SWITCHES = [
  'AUTOUPDATE',
  'MODELS_FETCH',
  'DEFAULT_PLUGINS',
  'LSP_DOWNLOAD',
  'SHARE',
];

export const HOST_RUNNERS: HostRunner[] = [
  {
    name: 'Cline',
    npmPackage: 'cline',
    configFile: '~/.cline/data/settings/cline_mcp_settings.json',
    env: () => ({
      CLINE_TELEMETRY_DISABLED: '1',
      CLINE_NO_AUTO_UPDATE: '1',
      CLINE_SESSION_BACKEND_MODE: 'local',
    }),
    commands: (model) => [
      ['cline', 'auth', '-p', 'openai-compatible', '-b', `${model}/v1`, '-k', KEY, '-m', MODEL],
      ['cline', '--act', '--auto-approve', 'true', PROMPT],
    ],
    calls: (server, tool, args) => [{ name: `${server}__${tool}`, args }],
  },
  {
    name: 'Qwen Code',
    npmPackage: '@qwen-code/qwen-code',
    configFile: '~/.qwen/settings.json',
    files: { './.qwen/settings.json': QUIET },
    env: (model) => ({
      OPENAI_BASE_URL: `${model}/v1`,
      OPENAI_API_KEY: KEY,
      OPENAI_MODEL: MODEL,
    }),
    commands: () => [['qwen', '--auth-type', 'openai', '--yolo', PROMPT]],
    calls: (server, tool, args) => [
      { name: 'tool_search', args: { query: `select:mcp__${server}__${tool}` } },
      { name: 'tool_call', args: { name: `mcp__${server}__${tool}`, arguments: args } },
    ],
  },
  {
    name: 'opencode',
    npmPackage: 'opencode-ai',
    configFile: '~/.config/opencode/opencode.json',
    env: (model) => ({
      ...Object.fromEntries(OPENCODE_SWITCHES.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        provider: {
          local: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${model}/v1`, apiKey: KEY },
            models: { [MODEL]: {} },
          },
        },
      }),
    }),
    commands: () => [['opencode', 'run', '-m', `local/${MODEL}`, PROMPT]],
    calls: (server, tool, args) => [{ name: `${server}_${tool}`, args }],
  },
  {
    name: 'Codex',
    npmPackage: '@openai/codex',
    configFile: '~/.codex/config.toml',
    env: () => ({ MODEL_KEY: KEY }),
    commands: (model, servers) => [
      [
        ...['codex', 'exec', '--skip-git-repo-check', '-m', MODEL],
        ...[
          'check_for_update_on_startup=false',
          'analytics.enabled=false',
          'model_provider="local"',
          `model_providers.local={name="local",base_url="${model}/v1",env_key="MODEL_KEY"}`,
          // With no user to ask, it cancels each call that needs approval.
          ...servers.map((server) => `mcp_servers.${server}.default_tools_approval_mode="approve"`),
        ].flatMap((setting) => ['-c', setting]),
        PROMPT,
      ],
    ],
    calls: (server, tool, args) => [{ namespace: `mcp__${server}`, name: tool, args }],
  },
  {
    name: 'Gemini CLI',
    npmPackage: '@google/gemini-cli',
    configFile: './.gemini/settings.json',
    files: {
      '~/.gemini/settings.json': {
        ...QUIET,
        security: { auth: { selectedType: 'gemini-api-key' } },
      },
    },
    env: (model) => ({
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GOOGLE_GEMINI_BASE_URL: model,
      GEMINI_API_KEY: KEY,
    }),
    commands: () => [['gemini', '--yolo', '-m', 'gemini-2.5-flash', '-p', PROMPT]],
    calls: (server, tool, args) => [{ name: `mcp_${server}_${tool}`, args }],
  },
];

export const runnerNamed = (wanted: string) => HOST_RUNNERS.find(({ name }) => name === wanted);
