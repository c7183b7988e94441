import type { Input, Operation, Outputs } from '@/lib/bridge/contract';

/** An output that is already JSON text, so that bodies go from disk to socket unparsed. */
export class RawJson {
  constructor(readonly pieces: (Buffer | string)[]) {}
}

/** An output with a text that follows it as it is, so that neither end escapes or unescapes it. */
export class WithEnclosure<Output> {
  constructor(
    readonly output: Omit<Output, 'enclosure'>,
    readonly enclosure: string,
  ) {}
}

export type Handlers = {
  [Name in Operation]: (
    input: Input<Name>,
  ) => Outputs[Name] extends undefined
    ? Promise<void> | undefined
    : Outputs[Name] | Promise<Outputs[Name] | WithEnclosure<Outputs[Name]>> | RawJson;
};
