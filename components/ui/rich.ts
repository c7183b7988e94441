import { createElement, Fragment, type ReactElement, type ReactNode } from 'react';
import { translate } from '@/lib/i18n/text';

/** `t` for a sentence that has elements in it, which a translation may put in another order. */
export function rich(strings: TemplateStringsArray, ...values: ReactNode[]): ReactElement {
  return createElement(Fragment, null, ...translate(strings, values));
}
