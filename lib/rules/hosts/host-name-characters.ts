import { HOST_SOURCES } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';

export const hostNameCharacters: Rule = {
  id: 'host-name-characters',
  severity: 'warning',
  message: "A host would refuse a character in this tool's name",
  fix: 'Begin with a letter, and use only A-Z, a-z, 0-9, _ and -.',
  sources: [HOST_SOURCES.anthropicNames, HOST_SOURCES.openAiNames, HOST_SOURCES.geminiNames],
  watch: (report) => ({
    tool({ name }) {
      const odd = /[^\w-]/u.exec(name)?.[0];
      if (odd) report(`The Anthropic API and OpenAI refuse ${quoted(odd)}.`, { path: ['name'] });
      if (/^[\d.-]/.test(name))
        report('The Gemini API wants a letter or _ first.', { path: ['name'] });
    },
  }),
};
