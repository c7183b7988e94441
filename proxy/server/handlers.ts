import type { Input, Operation, Outputs } from '@/lib/bridge/contract';

/** An output that is already JSON text, so that bodies go from disk to socket unparsed. */
export class RawJson {
  constructor(readonly pieces: (Buffer | string)[]) {}
}

export type Handlers = {
  [Name in Operation]: (
    input: Input<Name>,
  ) => Outputs[Name] extends undefined
    ? Promise<void> | undefined
    : Outputs[Name] | Promise<Outputs[Name]> | RawJson;
};
