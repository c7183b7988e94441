import { memo, type ComponentType, type ReactElement } from 'react';
import { useLanguage } from './language';

/** React's `memo`, but the component also renders again when the language changes. */
export function memoInLanguage<Props extends object>(
  View: ComponentType<Props>,
): ComponentType<Props> {
  return memo(function InLanguage(props: Props): ReactElement {
    useLanguage();
    return <View {...props} />;
  });
}
