import { msg } from '@/lib/i18n/text';
import { stringAt, type Json } from '@/lib/json/value';
import { CLIENTS, clientsRefuse, PYTHON_SDK, type Refused } from '@/lib/problems/clients';
import { specification, type Rule } from '@/lib/problems/rule';
import { isModern } from '@/lib/protocol/versions';
import { quoted } from '@/lib/text/plain';

const KNOWN_MISTAKES: [uri: RegExp, fix: string][] = [
  [/^[a-z][a-z\d+.-]*_[\w+.-]*:/i, msg`A scheme cannot have "_". Write "-" instead.`],
  [
    /^[a-z][a-z\d+.-]*:\/\//i,
    msg`What follows "//" is read as a host and a port. Write three slashes to make it a path, and %20 for a space.`,
  ],
];

export const invalidUri: Rule = {
  id: 'invalid-uri',
  severity: 'error',
  message: msg`A resource's URI is not valid`,
  fix: msg`Start the URI with a scheme, and write %20 for a space: file:///my%20notes.txt. For a file in Python, add "import pathlib" and use pathlib.Path(…).resolve().as_uri().`,
  sources: [specification('server/resources#custom-uri-schemes'), PYTHON_SDK],
  watch(report, run) {
    const check = (holder: Json, refused: Refused): void => {
      const uri = stringAt(holder, 'uri');
      if (uri === undefined || URL.parse(uri)) return;
      const refusal = isModern(run.version) ? '' : ` ${clientsRefuse([CLIENTS.python1], refused)}`;
      report(msg`The URI is ${quoted(uri)}.` + refusal, {
        path: ['uri'],
        fix: KNOWN_MISTAKES.find(([known]) => known.test(uri))?.[1],
      });
    };
    return {
      item({ kind, definition }) {
        if (kind === 'resources') check(definition, 'list');
      },
      content(block) {
        if (block.type === undefined || block.type === 'resource_link') check(block, 'result');
      },
    };
  },
};
