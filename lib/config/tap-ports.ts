/** The default port of an HTTP tap. */
export const TAP_PORT = 6275;
/** The default port of a model tap, which often runs beside an HTTP tap. */
export const MODEL_TAP_PORT = 6276;
