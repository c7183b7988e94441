import { msg } from '@/lib/i18n/text';
import type { Rule, RuleInputs } from '@/lib/problems/rule';
import { VIEW_FORMAT } from './sources';
import { WASM_ERROR, WORKER_ERROR } from './view-errors';

type Cause = [what: string, fix: string];

const WASM: Cause = [
  'WebAssembly',
  msg`Use a JavaScript build of the library, or do that work in a tool.`,
];
const WORKER: Cause = [
  msg`a worker`,
  msg`Run the worker's code in the view itself, or do that work in a tool.`,
];
const FORM: Cause = [
  msg`the submission of a form`,
  msg`Call event.preventDefault() in its submit handler, and send the data with app.callServerTool.`,
];
const OBJECT: Cause = [
  msg`an <object> or <embed>`,
  msg`Use <img>, <video> or <canvas> in its place.`,
];

/** What to use in place of a `blob:` or `data:` address, by the first word of the directive. */
const IN_PLACE: Record<string, string> = {
  img: msg`Use a data: address, as FileReader.readAsDataURL gives.`,
  media: msg`Use a data: address, as FileReader.readAsDataURL gives.`,
  script: msg`Put the code in an inline <script>.`,
  style: msg`Put the rules in a <style> element.`,
  font: msg`Serve the font from an origin in _meta.ui.csp.resourceDomains, or give its bytes to new FontFace().`,
  connect: msg`Read it without fetch: with blob.text() or blob.arrayBuffer(), or with atob().`,
  frame: msg`Show that content in the view itself.`,
};

export const viewBlocked: Rule = {
  id: 'view-blocked',
  severity: 'warning',
  message: msg`A view uses something that csp cannot allow`,
  fix: msg`Do without WebAssembly, workers, blob: addresses and form submission. The specification's policy refuses them, though some hosts allow more.`,
  sources: [VIEW_FORMAT],
  watch: (report) => ({
    viewReport(seen) {
      const cause = causeOf(seen);
      if (!cause) return;
      seen.view.hasKnownFault ||= seen.type === 'error' || seen.raw.startsWith('script-src');
      report(msg`The specification's policy refuses ${cause[0]}. Some hosts allow more.`, {
        fix: cause[1],
      });
    },
  }),
};

function causeOf({
  type,
  raw,
  directive = '',
  url = '',
}: RuleInputs['viewReport']): Cause | undefined {
  if (type === 'error')
    return WASM_ERROR.test(raw) ? WASM : WORKER_ERROR.test(raw) ? WORKER : undefined;
  if (type !== 'blocked') return undefined;
  if (url === 'wasm-eval') return WASM;
  if (directive === 'worker-src') return WORKER;
  if (directive === 'form-action') return FORM;
  if (directive === 'object-src') return OBJECT;
  const [scheme, fix] = [/^(blob|data)\b/.exec(url)?.[1], IN_PLACE[directive.replace(/-.*/, '')]];
  return scheme && typeof fix === 'string'
    ? [msg`a ${scheme}: address under ${directive}`, fix]
    : undefined;
}
