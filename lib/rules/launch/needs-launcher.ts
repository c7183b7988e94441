import { reportsNotes } from '@/lib/problems/launch-note';
import type { Rule } from '@/lib/problems/rule';

export const needsLauncher: Rule = {
  id: 'needs-launcher',
  severity: 'hint',
  message: 'The file starts here, but not in a host that only runs it',
  fix: 'Give the host the main block, module name or variable that the problem names.',
  sources: [
    {
      title: 'Python, the module search path',
      url: 'https://docs.python.org/3/library/sys_path_init.html',
    },
  ],
  watch: reportsNotes('needs-launcher'),
};
