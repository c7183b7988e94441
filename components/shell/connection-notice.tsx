import type { ReactElement } from 'react';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { order } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import type { ConnectionState } from '@/lib/bridge/state';
import type { ServerSpec } from '@/lib/target/spec';
import { maskUrl } from '@/lib/trace/redact';

/** Why a connection failed, or what it is waiting for. */
export function ConnectionNotice({
  connection,
  className,
}: {
  connection: ConnectionState;
  className?: string;
}): ReactElement | null {
  const { id, spec, status, diagnosis } = connection;
  if (!diagnosis) return null;
  const { suggestedUrl } = diagnosis;
  const tone = status === 'Failed' ? 'bad' : suggestedUrl ? 'warn' : 'neutral';
  return (
    <DiagnosisView diagnosis={diagnosis} tone={tone} className={className}>
      {suggestedUrl && (
        <Button
          look="primary"
          onClick={() => {
            order('restart', { connection: id, spec: withAddress(spec, suggestedUrl) });
          }}
        >
          Use {maskUrl(suggestedUrl)}
        </Button>
      )}
      {status === 'Connecting' && (
        <Button
          onClick={() => {
            order('disconnect', { connection: id });
          }}
        >
          Cancel
        </Button>
      )}
    </DiagnosisView>
  );
}

function withAddress(spec: ServerSpec, url: string): ServerSpec {
  if (spec.target.kind !== 'url') return { ...spec, transport: undefined, servesAt: url };
  // A server's headers are for its own origin, and go to no address that it names elsewhere.
  const isSameOrigin = new URL(url).origin === new URL(spec.target.url).origin;
  return {
    ...spec,
    transport: undefined,
    headers: isSameOrigin ? spec.headers : undefined,
    target: { kind: 'url', url },
  };
}
