import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import type { ConnectionState } from '@/lib/bridge/state';
import { readItems } from '@/lib/protocol/items';
import type { CallState } from '@/lib/session/state';
import { CallProgress } from './call-progress';
import { RunControls } from './run-controls';

/** Renders the controls and the progress of a call whose server has asked for input. */
function renderCallNeedingInput(state: object) {
  const connection = { spec: { target: { kind: 'demo' } }, ...state } as ConnectionState;
  connection.questions = [];
  const call = { phase: 'running', last: { status: 'needs input' } } as CallState;
  const [item] = readItems('tools', [{ tools: [{ name: 'ask' }] }]);
  if (!item) throw new Error('The tool was not read.');
  const request = () => ({ method: 'tools/call' });
  return renderToStaticMarkup([
    createElement(RunControls, { key: 1, connection, item, request, isRunning: true, onRun() {} }),
    createElement(CallProgress, { key: 2, connection, call }),
  ]);
}

test('a live call that needs input asks for the user’s answer, and can be cancelled', () => {
  expect(renderCallNeedingInput({ status: 'Connected' })).toMatch(/Cancel.*your answer/);
});

test.each([
  ['live', 'Waiting for the host to answer'],
  ['ended', 'The trace ends before the host answered'],
])('in a trace that is %s, the user can neither answer nor cancel', (phase, wording) => {
  const html = renderCallNeedingInput({ status: 'Disconnected', recording: { phase } });
  expect(html).toContain(wording);
  expect(html).not.toMatch(/Cancel|your answer/);
});
