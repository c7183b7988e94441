// Each error and warning about a published server must be true, and its hints must be few.
import { join } from 'node:path';
import { expect } from 'vitest';
import { npmProject, programOnPath, runOrThrow } from '../support/installs';
import { referenceServer, scratchFolder } from '../support/paths';
import { pythonEnvironment } from '../support/python-environments';
import { checked } from './support/checked';
import { defer, test } from './support/field-test';

const PYPI_SERVERS = ['mcp-server-git==2026.10.19', 'mcp-server-time==2026.10.19'];

async function expectOnly(hints: string[], ...checking: Parameters<typeof checked>) {
  const report = await checked(...checking);
  expect([report.failedSteps, report.faults]).toEqual([[], []]);
  expect(report.hints.sort()).toEqual(hints);
}

test('mcp-server-git', async ({ need }) => {
  const { python } = await need(() => pythonEnvironment('pypi-servers', PYPI_SERVERS));
  const git = await need(() => programOnPath(['git'], 'Install Git.'));
  const folder = scratchFolder(defer);
  await runOrThrow([git, 'init', folder]);
  await expectOnly(['no-parameter-description'], [python, '-m', 'mcp_server_git'], {
    git_status: { repo_path: folder },
    git_diff_unstaged: { repo_path: folder },
  });
});

test('mcp-server-time', async ({ need }) => {
  const { python } = await need(() => pythonEnvironment('pypi-servers', PYPI_SERVERS));
  await expectOnly([], [python, '-m', 'mcp_server_time'], {
    get_current_time: { timezone: 'Asia/Shanghai' },
    convert_time: { source_timezone: 'UTC', time: '09:30', target_timezone: 'Asia/Shanghai' },
  });
});

test('the everything server', () =>
  expectOnly(['older-output-dialect'], ['node', referenceServer('everything')], {
    echo: { message: '你好' },
    'get-tiny-image': {},
    'get-annotated-message': { messageType: 'error', includeImage: true },
    'get-resource-links': {},
    'get-resource-reference': { resourceType: 'Blob' },
    'get-structured-content': { location: 'Chicago' },
    'simulate-research-query': { topic: 'tea' },
  }));

test('the filesystem server', async () => {
  const folder = scratchFolder(defer);
  const path = join(folder, '说明 1.txt');
  await expectOnly(
    ['no-parameter-description', 'older-output-dialect'],
    ['node', referenceServer('filesystem'), folder],
    {
      write_file: { path, content: '你好' },
      read_text_file: { path },
      read_media_file: { path },
      directory_tree: { path: folder },
    },
  );
});

test('the memory server', () =>
  expectOnly(
    ['older-output-dialect'],
    ['node', referenceServer('memory')],
    {
      create_entities: { entities: [{ name: 'a', entityType: 'b', observations: [] }] },
      read_graph: {},
    },
    { flags: ['-e', `MEMORY_FILE_PATH=${join(scratchFolder(defer), 'memory.jsonl')}`] },
  ));

test("Playwright's server, which is only listed", async ({ need }) => {
  const project = await need(() => npmProject('playwright-mcp', ['@playwright/mcp@0.0.86']));
  await expectOnly([], ['node', join(project, 'node_modules', '@playwright', 'mcp', 'cli.js')]);
});
