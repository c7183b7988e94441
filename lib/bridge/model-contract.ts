import * as z from 'zod';
import type { Diagnosis } from '@/lib/diagnosis';
import type { ToolStyle } from '@/lib/model/api';
import { modelChoiceSchema, type ModelChoice } from '@/lib/model/choice';
import { onConnection } from './inputs';

const atAddress = modelChoiceSchema.pick({ baseUrl: true });

/** A key only ever travels from the page to the proxy. */
export const MODEL_OPERATIONS = {
  models: z.object({}),
  /** Makes a model the current one, and adds it to the list, in the place of `replaces` if given. */
  chooseModel: z.object({ choice: modelChoiceSchema, replaces: modelChoiceSchema.optional() }),
  removeModel: z.object({ choice: modelChoiceSchema }),
  modelKey: atAddress,
  setModelKey: atAddress.extend({ key: z.string(), isStored: z.boolean() }),
  /** Gives `MCP_INSPECT_API_KEY` to this address, if it belongs to none yet. */
  assignKeyVariable: atAddress,
  forgetModelKey: atAddress,
  /** Asks the provider. `key` is one that was typed and not yet set. */
  modelNames: modelChoiceSchema
    .pick({ baseUrl: true, api: true })
    .extend({ key: z.string().optional() }),
  /** `without` has the names of the tools to leave out. */
  toolCosts: modelChoiceSchema.pick({ api: true, imitates: true }).extend({
    servers: z.array(onConnection.extend({ without: z.array(z.string()) })),
  }),
  /** Approves the sampling request `id`, and sends the model's reply to the server. */
  answerWithModel: onConnection.extend({ id: z.int(), choice: modelChoiceSchema }),
};

export interface ModelsState {
  current: ModelChoice | undefined;
  /** Those that the command line named, and then those that the user set up. */
  models: ModelChoice[];
  /** Why the stored models cannot be read. */
  fault?: string;
}

/** What the page may know of an address's key. */
export interface KeyState {
  /** Where the key in use comes from: a variable's name, a file's path or `the page`. */
  from?: string;
  /** Set if there is a key to forget, which was stored or given for this run. */
  kept?: 'stored' | 'run';
  /** `MCP_INSPECT_API_KEY` is set, and belongs to no address yet. */
  canAssignVariable: boolean;
  fault?: string;
}

export type ModelNames = { names: string[] } | { diagnosis: Diagnosis };

export interface ModelOutputs {
  models: ModelsState;
  chooseModel: undefined;
  removeModel: undefined;
  modelKey: KeyState;
  setModelKey: undefined;
  assignKeyVariable: undefined;
  forgetModelKey: undefined;
  modelNames: ModelNames;
  /** The number of tools, and an estimate of their tokens in each style. */
  toolCosts: { tools: number } & Record<ToolStyle, number>;
  /** Why the model could not answer. The question is then still open. */
  answerWithModel: Diagnosis | null;
}
