import { msg } from '@/lib/i18n/text';
import { at, isObject } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { SKILLS_CAPABILITY, SKILLS_EXTENSION } from '@/lib/protocol/skills';
import { isHandshakeMethod } from '@/lib/session/run-state';
import { skillsSpecification } from './skill-rule';

export const skillCapability: Rule = {
  id: 'skill-capability',
  severity: 'error',
  message: msg`The Skills extension is declared wrongly`,
  fix: msg`Declare "resources": {} and "extensions": { "${SKILLS_EXTENSION}": {} }. If directoryRead is given, make it true or false.`,
  sources: [skillsSpecification('capability-negotiation')],
  watch: (report) => ({
    message({ message, request }) {
      if (!request || !isHandshakeMethod(request.method)) return;
      const capabilities = at(message.result, 'capabilities');
      const declared = at(capabilities, ...SKILLS_CAPABILITY);
      if (!declared) return;
      const path = ['result', 'capabilities'];
      if (!at(capabilities, 'resources'))
        report(
          msg`The server declares skills, but not resources, through which their files are read.`,
          { path },
        );
      const directoryRead = at(declared, 'directoryRead');
      if (
        !isObject(declared) ||
        (directoryRead !== undefined && typeof directoryRead !== 'boolean')
      )
        report(
          msg`The extension's settings are malformed, so the TypeScript SDK's client sees no skills.`,
          { path: [...path, ...SKILLS_CAPABILITY] },
        );
    },
  }),
};
