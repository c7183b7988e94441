import clsx from 'clsx';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { use, useState, type CSSProperties, type ReactElement } from 'react';
import { Visible } from '@/components/ui/visible';
import { t } from '@/lib/i18n/text';
import { isObject } from '@/lib/json/value';
import { brokenFieldAt, hasBrokenFieldBelow } from '@/lib/schema/broken-fields';
import { constraintLabels, typeLabel } from '@/lib/schema/hints';
import { canShow, hasChildRows } from '@/lib/schema/layout';
import { fieldName } from './control-attributes';
import { FieldActions } from './field-actions';
import { ChildRows, FieldControl } from './field-control';
import { FieldNotes } from './field-notes';
import { FormContext, type RowProps } from './form-context';
import { JsonControl } from './json-control';
import { useBranch } from './union-picker';

const INDENT_PX = 14;

/** One field: its label, its control and its actions, and below them any rows inside it. */
export function FieldRow(row: RowProps): ReactElement {
  const { field, value, path, label, required, onChange, onRemove } = row;
  const { props, picker } = useBranch({ field, value, path, onChange, isEntry: Boolean(onRemove) });
  const [editingJson, setEditingJson] = useState(false);
  const [wasFolded, setFolded] = useState(false);
  const brokenFields = use(FormContext).broken.fields;
  const folded = wasFolded && !hasBrokenFieldBelow(brokenFields, path);

  const asJson =
    editingJson || brokenFieldAt(brokenFields, path) !== undefined || !canShow(props.field, value);
  const hasRows = !asJson && hasChildRows(props.field, value);
  const isPickedObject =
    field.kind === 'union' &&
    field.branches.every(({ kind }) => kind === 'object') &&
    !isObject(value);
  const Chevron = folded ? ChevronRight : ChevronDown;
  // Labels are indented by depth, and controls stay in one column.
  const indent = { '--indent': `${Math.max(path.length - 1, 0) * INDENT_PX}px` } as CSSProperties;

  return (
    <div>
      <div
        style={indent}
        className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-2 py-[3px] @sm:grid-cols-[max(4rem,31cqw_-_var(--indent))_minmax(0,1fr)_4.75rem]"
      >
        <div className="relative py-1 wrap-anywhere">
          {hasRows && (
            <button
              type="button"
              aria-expanded={!folded}
              className="absolute top-1.5 -left-3.5 bg-page text-muted"
              onClick={() => {
                setFolded(!folded);
              }}
            >
              <Chevron size={14} />
              <span className="sr-only">{t`Fold ${fieldName(path)}`}</span>
            </button>
          )}
          <span className={clsx('code', field.deprecated && 'line-through')}>
            <Visible>{label}</Visible>
          </span>
          {required && (
            <span title={t`Required`} className="text-bad">
              {' '}
              *
            </span>
          )}{' '}
          <span className="text-[11px] text-muted">
            <Visible>
              {[
                typeLabel(field),
                ...constraintLabels(props.field),
                field.deprecated ? t`deprecated` : '',
              ].join(' ')}
            </Visible>
          </span>
        </div>
        <div className="order-last col-span-2 flex flex-col justify-center gap-0.5 @sm:order-none @sm:col-span-1">
          <div className="flex items-start gap-2">
            {picker}
            <div className="min-w-0 flex-1 empty:hidden">
              {asJson ? (
                <JsonControl {...props} onFocusChange={setEditingJson} />
              ) : (
                !isPickedObject && <FieldControl {...props} />
              )}
            </div>
          </div>
          <FieldNotes field={field} path={path} />
        </div>
        <FieldActions {...row} onChange={props.onChange} branch={props.field} />
      </div>
      {hasRows && !folded && (
        <div className="-ml-[7px] border-l pl-5">
          <ChildRows {...props} />
        </div>
      )}
    </div>
  );
}
