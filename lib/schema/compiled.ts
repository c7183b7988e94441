import * as z from 'zod';

/** Compiling takes about as long as this many uses do, so a short session never pays for it. */
export const USES_BEFORE_COMPILING = 1000;

const states = new WeakMap<z.ZodType, { uses: number; schema: z.ZodType }>();

/** The schema, or once it has been used often, Zod's compiled form of it, which gives the same results. */
export function compiledIfBusy<Schema extends z.ZodType>(schema: Schema): Schema {
  const state = states.get(schema);
  if (!state) states.set(schema, { uses: 1, schema });
  else if (++state.uses === USES_BEFORE_COMPILING) state.schema = z.compile(schema);
  return (state?.schema ?? schema) as Schema;
}
