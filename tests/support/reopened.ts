import { Trace } from '@/proxy/store/trace';

/** All that the page can see of a trace's model. */
export function modelOf({ history }: Trace) {
  const { start, diagnosis, handshake, clientName, earlierTools, lists, calls } = history.model;
  const { latest, complete, asked, tools } = lists;
  return {
    ...{ start, diagnosis, handshake, clientName, earlierTools },
    lists: { latest, complete, asked, tools },
    calls: calls.subjects.map((subject) => [
      subject,
      history.callsAbout(subject).map(withoutSeverity),
    ]),
  };
}

/** Which rules are silenced is the viewer's choice, and no part of the trace. */
function withoutSeverity(call) {
  const [first, last] = [call.first, call.last].map((row) => ({ ...row, severity: undefined }));
  return { ...call, first, last };
}

export function reopened(path: string) {
  const trace = new Trace(path, 'read');
  trace.read({});
  trace.close();
  return trace;
}
