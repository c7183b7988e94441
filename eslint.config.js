import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

const SOURCE = '{app,components,lib,proxy,examples,scripts,bench}/**/*.{ts,tsx}';
const UNIT_TESTS = '**/*.test.ts';

/**
 * The folders of each part, lowest layer first. A folder may import the folders of earlier layers and
 * the files at the part's top, but not the others of its own layer. docs/architecture.md draws them.
 */
const LAYERS = {
  lib: [
    ['i18n'],
    ['text'],
    ['json'],
    ['schema', 'model', 'traceback'],
    ['protocol'],
    ['masking', 'diff', 'host-profiles'],
    ['target'],
    ['trace', 'copy', 'intercept'],
    ['session', 'config'],
    ['apps', 'skills'],
    ['problems', 'mock'],
    ['rules', 'checks'],
    ['chat'],
    ['host-chat'],
    ['history', 'evals'],
    ['timeline'],
    ['filter', 'bridge'],
  ],
  proxy: [
    ['io'],
    ['http', 'process', 'store', 'watch', 'working-folder', 'mock'],
    ['pipeline', 'launch', 'configs', 'timeline'],
    ['transports', 'diagnosis'],
    ['client', 'oauth', 'model', 'intercept'],
    ['run', 'tap'],
    ['connection'],
    ['driver'],
    ['skills'],
    ['checks', 'chat', 'apps'],
    ['evals'],
    ['server'],
    ['cli'],
    ['playwright'],
  ],
  components: [
    ['ui', 'state'],
    ['content', 'schema-form'],
    ['app-view', 'entries'],
    ['call', 'model'],
    ['conversation'],
    [
      'chat',
      'host-chat',
      'evals',
      'connect',
      'server',
      'tools',
      'resources',
      'prompts',
      'skills',
      'history',
      'questions',
      'client',
      'authorization',
      'console',
      'checks',
      'traces',
      'intercept',
    ],
    ['shell'],
  ],
};

/** A folder that is in no layer can import nothing from its part, and nothing can import it. */
function layerZones(part, layers) {
  const entries = readdirSync(join(import.meta.dirname, part), { withFileTypes: true });
  const topFiles = entries.filter((entry) => entry.isFile()).map(({ name }) => name);
  return entries.map(({ name }) => {
    const level = layers.findIndex((layer) => layer.includes(name));
    const allowed = new Set([name, ...topFiles, ...layers.slice(0, Math.max(level, 0)).flat()]);
    // The files at the top of lib have texts too.
    if (part === 'lib') allowed.add('i18n');
    return {
      target: `./${part}/${name}`,
      from: `./${part}`,
      except: Array.from(allowed, (path) => `./${path}`),
      message: `${part}/${name} may import only from lower layers. See LAYERS in eslint.config.js.`,
    };
  });
}

/** What the SDK marks as deprecated, but servers still speak, so an inspector has to. */
const LEGACY_PROTOCOL = [
  'SSEClientTransport',
  'CreateMessageRequestSchema',
  'CreateMessageResultWithToolsSchema',
  'ElicitationCompleteNotificationSchema',
  'ListRootsRequestSchema',
  'ListRootsResultSchema',
  'LoggingMessageNotificationSchema',
  'SetLevelRequestSchema',
  'TaskStatusNotificationSchema',
];

const zones = [
  { target: './lib', from: ['./app', './components', './proxy'] },
  { target: './proxy', from: ['./app', './components'] },
  { target: './components', from: ['./app', './proxy'] },
  { target: './app', from: './proxy' },
  {
    target: './components/ui',
    from: './lib',
    except: ['./i18n', './json', './text', './errors.ts'],
    message: 'components/ui knows nothing of MCP.',
  },
  ...Object.entries(LAYERS).flatMap(([part, layers]) => layerZones(part, layers)),
];

export default defineConfig(
  globalIgnores([
    'dist',
    'out',
    '.test-build',
    '.next',
    'next-env.d.ts',
    'test-results',
    'playwright-report',
  ]),
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: [SOURCE],
    ignores: [UNIT_TESTS],
    extends: [typescript.configs.strictTypeChecked],
    plugins: { 'import-x': importX },
    languageOptions: { parserOptions: { project: true } },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/ignore': ['node_modules'],
      'import-x/resolver-next': [
        createNodeResolver({
          extensions: ['.ts', '.tsx', '.js'],
          tsconfig: { configFile: 'tsconfig.json' },
        }),
      ],
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': [
        'error',
        { allowAny: false, allowNullish: false },
      ],
      // Only keyCode tells that Safari's input method took a key.
      '@typescript-eslint/no-deprecated': ['error', { allow: [...LEGACY_PROTOCOL, 'keyCode'] }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { zones }],
    },
  },
  {
    files: ['{app,components}/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    rules: { 'no-restricted-imports': ['error', { patterns: ['node:*'] }] },
  },
  {
    files: ['lib/**/*.ts'],
    ignores: [UNIT_TESTS],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: ['node:*', 'react', 'react-*', 'next', 'next/*'] },
      ],
      'no-restricted-globals': ['error', 'window', 'document', 'localStorage', 'process', 'Buffer'],
    },
  },
);
