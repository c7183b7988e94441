import { launchNoteLine } from '@/lib/problems/launch-note';
import { testRules } from '@/tests/support/rule-cases';
import { legacy, stdout } from '@/tests/support/rule-events';
import { LAUNCH_RULES } from '.';
import { PYTHON_NOTES } from './python-notes';

const { detail: NO_MAIN_BLOCK } = PYTHON_NOTES.noMainBlock('server.py', 'mcp', 'mcp.run()');

const noted = (rule, detail: string, kind = 'stderr') =>
  legacy(stdout(launchNoteLine({ rule, detail, fix: 'Change it.' }), { kind }));

testRules(LAUNCH_RULES, {
  'needs-launcher': [
    'has no main block',
    noted('needs-launcher', NO_MAIN_BLOCK),
    noted('needs-launcher', NO_MAIN_BLOCK, 'stdout'),
    noted('no-decorator-metadata', 'tsx emits none.'),
  ],
  'no-decorator-metadata': [
    'tsx emits none',
    noted('no-decorator-metadata', 'tsx emits none.'),
    noted('needs-launcher', NO_MAIN_BLOCK),
  ],
});
