const EVENT_END = /\r\n\r\n|\n\n|\r\r/;
/** An endpoint event is short. Anything longer is passed on as it comes. */
const MAX_HELD_BYTES = 16_384;

/**
 * A function that passes a GET's event stream on, with the address in its opening `endpoint` event
 * changed. Only an unfinished first event is ever held back.
 */
export function endpointRewriter(rewrite: (address: string) => string): (chunk: Buffer) => Buffer {
  let held: string | undefined = '';
  return (chunk) => {
    if (held === undefined) return chunk;
    let [passed, rest] = ['', held + chunk.toString('latin1')];
    for (let end = EVENT_END.exec(rest); end; end = EVENT_END.exec(rest)) {
      const event = rest.slice(0, end.index + end[0].length);
      rest = rest.slice(event.length);
      const isEndpoint = /^event: ?endpoint$/m.test(event);
      passed += isEndpoint ? event.replace(/(?<=^data: ?)\S+/m, rewrite) : event;
      if (/^data:/m.test(event)) {
        held = undefined;
        return Buffer.from(passed + rest, 'latin1');
      }
    }
    held = rest.length > MAX_HELD_BYTES ? undefined : rest;
    return Buffer.from(held === undefined ? passed + rest : passed, 'latin1');
  };
}
