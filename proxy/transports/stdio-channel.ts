import type { Pipeline, RecordedFrame } from '@/proxy/pipeline/pipeline';
import type { ServerProcess } from '@/proxy/process/server-process';
import type { Channel } from './channel';

/** Writes frames to a server's stdin. `receive` takes the answers that a pipeline step gives instead. */
export function stdioChannel(
  server: ServerProcess,
  pipeline: Pipeline,
  receive: (recorded: RecordedFrame) => void,
): Channel {
  return {
    kind: 'stdio',
    send({ frame, links, onSent }) {
      const recorded = pipeline.recordFrame('client', frame, links);
      onSent?.(recorded);
      pipeline.pass(recorded, (delivered) => {
        if (delivered.to === 'server') server.writeLine(delivered.frame.text.raw);
        else receive(delivered);
      });
      return Promise.resolve();
    },
  };
}
