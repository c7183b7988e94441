import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

const SOURCE = '{app,components,lib,proxy,examples,scripts,bench}/**/*.{ts,tsx}';
const UNIT_TESTS = '**/*.test.ts';

/** Folders of components/. Each may import those on earlier lines, but not those on its own. */
const COMPONENT_LAYERS = [
  ['ui', 'state'],
  ['content', 'schema-form'],
  ['call'],
  [
    'connect',
    'server',
    'tools',
    'resources',
    'prompts',
    'history',
    'questions',
    'client',
    'authorization',
    'console',
    'checks',
    'traces',
  ],
  ['shell'],
];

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
    except: ['./json', './text', './errors.ts'],
    message: 'components/ui knows nothing of MCP.',
  },
  ...COMPONENT_LAYERS.flatMap((layer, level) =>
    layer.map((folder) => ({
      target: `./components/${folder}`,
      from: './components',
      except: [folder, ...COMPONENT_LAYERS.slice(0, level).flat()].map((allowed) => `./${allowed}`),
    })),
  ),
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
    languageOptions: { parserOptions: { projectService: true } },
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
