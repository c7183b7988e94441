import { excerpt } from '@/lib/text/plain';

// How browsers word the errors that have a rule of their own.

export const WASM_ERROR =
  /WebAssembly.{0,500}(?:Content Security|CSP|unsafe-eval|disallowed by embedder)/i;
export const EVAL_ERROR = /unsafe-eval|call to (?:eval|Function)\(\) blocked by CSP/;
export const WORKER_ERROR = /Failed to construct '(?:Shared)?Worker'/;
export const STORAGE_ERROR =
  /(?:localStorage|sessionStorage|cookie|caches)\b.{0,500}(?:allow-same-origin|Access is denied)|Indexed Database API is denied/i;
/** The probe writes the view's own folder as `view.html`, and leaves out the sandbox's origin. */
export const RELATIVE_IMPORT_ERROR = /dynamically imported module: (?:view\.html|(?=\/))(\S+)/;
export const OPENAI_ERROR =
  /\bopenai is (?:undefined|not defined)|evaluating 'window\.openai\.|undefined \(reading '(?:toolOutput|toolResponseMetadata|widgetState|setWidgetState|sendFollowUpMessage|notifyIntrinsicHeight)'\)/;

export function hasOwnRule(error: string): boolean {
  return [
    WASM_ERROR,
    EVAL_ERROR,
    WORKER_ERROR,
    STORAGE_ERROR,
    RELATIVE_IMPORT_ERROR,
    OPENAI_ERROR,
  ].some((known) => known.test(error));
}

/** The first place in an error's stack, such as `view.html:3:14`. */
export function placeOf(error: string): string | undefined {
  const place =
    /^(?:[ \t]+at |[^\s@]*@).{0,500}?((?:view\.html|https?:\/\/[^\s()]{1,2000}?):\d+:\d+)/m.exec(
      error,
    )?.[1];
  return place && excerpt(place, 150);
}

/** An error's message and place, as the end of a sentence. */
export function errorLine(error: string): string {
  const [message = ''] = error.split('\n', 1);
  const place = placeOf(error);
  return `${excerpt(message.replace(/\.$/, ''), 250)}${place ? ` at ${place}` : ''}.`;
}
