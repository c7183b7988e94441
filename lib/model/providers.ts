import { msg } from '@/lib/i18n/text';
import type { ApiKind } from './api';

export interface Provider {
  /** The part of `--model PROVIDER/NAME` before the slash. */
  id: string;
  title: string;
  baseUrl: string;
  api: ApiKind;
  /** The variables that may hold its key, in order. */
  variables: string[];
  /** Set for a program on the user's own machine, which needs no key. */
  isLocal?: true;
}

type Row = [id: string, title: string, baseUrl: string, variables: string[], api?: ApiKind];

const ROWS: Row[] = [
  ['openai', 'OpenAI', 'https://api.openai.com/v1', ['OPENAI_API_KEY'], 'responses'],
  ['anthropic', 'Anthropic', 'https://api.anthropic.com/v1', ['ANTHROPIC_API_KEY'], 'messages'],
  [
    'gemini',
    'Gemini',
    'https://generativelanguage.googleapis.com/v1beta/openai',
    ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
  ],
  ['deepseek', 'DeepSeek', 'https://api.deepseek.com', ['DEEPSEEK_API_KEY']],
  ['qwen', 'Qwen', 'https://dashscope.aliyuncs.com/compatible-mode/v1', ['DASHSCOPE_API_KEY']],
  [
    'qwen-intl',
    msg`Qwen (international)`,
    'https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
    ['DASHSCOPE_API_KEY'],
  ],
  ['kimi', 'Kimi', 'https://api.moonshot.cn/v1', ['MOONSHOT_API_KEY']],
  ['kimi-intl', msg`Kimi (international)`, 'https://api.moonshot.ai/v1', ['MOONSHOT_API_KEY']],
  ['glm', 'GLM', 'https://open.bigmodel.cn/api/paas/v4', ['ZHIPU_API_KEY']],
  ['glm-intl', msg`GLM (international)`, 'https://api.z.ai/api/paas/v4', ['ZHIPU_API_KEY']],
  [
    'siliconflow',
    'SiliconFlow',
    'https://api.siliconflow.cn/v1',
    ['SILICONFLOW_CN_API_KEY', 'SILICONFLOW_API_KEY'],
  ],
  [
    'siliconflow-intl',
    msg`SiliconFlow (international)`,
    'https://api.siliconflow.com/v1',
    ['SILICONFLOW_API_KEY'],
  ],
  ['openrouter', 'OpenRouter', 'https://openrouter.ai/api/v1', ['OPENROUTER_API_KEY']],
  ['ollama', 'Ollama', 'http://localhost:11434/v1', []],
  ['lmstudio', 'LM Studio', 'http://127.0.0.1:1234/v1', ['LMSTUDIO_API_KEY']],
];

export const PROVIDERS: Provider[] = ROWS.map(
  ([id, title, baseUrl, variables, api = 'chat-completions']) => ({
    id,
    title,
    baseUrl,
    api,
    variables,
    ...(baseUrl.startsWith('http:') && { isLocal: true }),
  }),
);

const BY_ORIGIN = new Map(
  PROVIDERS.map((provider) => [new URL(provider.baseUrl).origin, provider]),
);

/** The provider that has the address's origin. */
export function providerAt(address: string): Provider | undefined {
  return BY_ORIGIN.get(URL.parse(address)?.origin ?? '');
}
