import { msg } from '@/lib/i18n/text';
import { watchLaunchNotes } from '@/lib/problems/launch-note';
import type { Rule } from '@/lib/problems/rule';

export const needsLauncher: Rule = {
  id: 'needs-launcher',
  severity: 'hint',
  message: msg`The file starts in mcp-inspect, but not when a host runs it directly`,
  fix: msg`Follow the fix shown with the problem, such as adding a main block, or giving the host a module name or an environment variable.`,
  sources: [
    {
      title: msg`Python, the module search path`,
      url: 'https://docs.python.org/3/library/sys_path_init.html',
    },
  ],
  watch: watchLaunchNotes('needs-launcher'),
};
