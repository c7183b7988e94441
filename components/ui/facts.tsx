import { Fragment, type ReactElement, type ReactNode } from 'react';
import { Visible } from './visible';

/** A list of names and values. A name whose value is undefined is left out. */
export function Facts({
  facts,
}: {
  facts: readonly (readonly [string, ReactNode])[];
}): ReactElement {
  return (
    <dl className="code grid grid-cols-[fit-content(45%)_minmax(0,1fr)] gap-x-4 wrap-anywhere">
      {facts.map(
        ([name, value], index) =>
          value !== undefined && (
            <Fragment key={index}>
              <dt className="text-muted">
                <Visible>{name}</Visible>
              </dt>
              <dd>
                <Visible>{value}</Visible>
              </dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}
