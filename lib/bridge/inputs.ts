import * as z from 'zod';

/** The start of most operations' input. `connection` is the id of a connection or an opened trace. */
export const onConnection = z.object({ connection: z.string() });
