import { AnnotationsSchema } from '@modelcontextprotocol/core';
import { msg } from '@/lib/i18n/text';
import { stringAt, type Json } from '@/lib/json/value';
import {
  clientsRefuse,
  TYPESCRIPT_SDK,
  typescriptClients,
  type Refused,
} from '@/lib/problems/clients';
import { specification, type Rule } from '@/lib/problems/rule';
import { isModern } from '@/lib/protocol/versions';
import { quoted } from '@/lib/text/plain';

export const invalidLastModified: Rule = {
  id: 'invalid-last-modified',
  severity: 'warning',
  message: msg`lastModified is not a date and time with a time zone`,
  fix: msg`Write it like 2026-01-12T15:00:58Z. For a datetime in Python, use .astimezone().isoformat(). For a Date in JavaScript, use .toISOString().`,
  sources: [specification('server/resources#annotations'), TYPESCRIPT_SDK],
  watch(report, run) {
    const check = (holder: Json, refused: Refused): void => {
      const lastModified = stringAt(holder, 'annotations', 'lastModified');
      if (lastModified === undefined || AnnotationsSchema.safeParse({ lastModified }).success)
        return;
      const refusal = clientsRefuse(typescriptClients(isModern(run.version)), refused);
      report(msg`lastModified is ${quoted(lastModified)}. ${refusal}`, {
        path: ['annotations', 'lastModified'],
      });
    };
    return {
      item({ kind, definition }) {
        if (kind === 'resources' || kind === 'templates') check(definition, 'list');
      },
      content(block) {
        // A resource's contents have no type, and no annotations.
        if (block.type !== undefined) check(block, 'result');
      },
    };
  },
};
