import { msg } from '@/lib/i18n/text';
import { arrayAt, stringAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { LEGACY_VERSIONS } from '@/lib/protocol/versions';
import { quoted } from '@/lib/text/plain';

export const unknownVersion: Rule = {
  id: 'unknown-version',
  severity: 'warning',
  message: msg`The handshake names no protocol version that clients can use`,
  fix: msg`Answer initialize with the client's protocolVersion if you support it, or else with one of ${LEGACY_VERSIONS.join(', ')}.`,
  sources: [specification('basic/lifecycle#version-negotiation')],
  watch: (report, run) => ({
    message({ message: { result }, request }) {
      if (request?.method === 'initialize') {
        const version = stringAt(result, 'protocolVersion');
        if (version !== undefined && !LEGACY_VERSIONS.some((known) => known === version))
          report(msg`initialize was answered with ${quoted(version)}.`, {
            path: ['result', 'protocolVersion'],
          });
      } else if (request?.method === 'server/discover' && run.version) {
        if (arrayAt(result, 'supportedVersions')?.includes(run.version) === false)
          report(
            msg`server/discover was answered in version ${run.version}, but does not list that version.`,
            {
              path: ['result', 'supportedVersions'],
              fix: msg`Add the version to supportedVersions, or refuse the request with the error -32022.`,
            },
          );
      }
    },
  }),
};
