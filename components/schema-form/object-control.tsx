import { use, useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Paged } from '@/components/ui/paged';
import { rich } from '@/components/ui/rich';
import { hasCommandKey } from '@/components/ui/row-keys';
import { Visible } from '@/components/ui/visible';
import { t, tAs } from '@/lib/i18n/text';
import { isObject, withKey } from '@/lib/json/value';
import { blankValue } from '@/lib/schema/blank';
import { membersOf, withMember } from '@/lib/schema/layout';
import { addAndFocus } from './add-and-focus';
import { absentLabel, fieldName } from './control-attributes';
import { FormContext, type ControlProps } from './form-context';

/** The control in an object's own row, which adds the object or adds a key to it. */
export function ObjectControl({
  field,
  value,
  path,
  onChange,
}: ControlProps<'object'>): ReactElement | null {
  const [key, setKey] = useState('');
  const { extra } = field;
  if (!isObject(value) && !(extra && field.properties.length === 0)) {
    return (
      <button
        type="button"
        aria-label={t`Add ${fieldName(path)}`}
        className="control truncate text-left"
        data-absent={value === undefined ? '' : undefined}
        onClick={() => {
          onChange(blankValue(field));
        }}
      >
        {rich`${value === null ? 'null' : t`not sent`} · add ${(<Visible>{field.typeName}</Visible>)}`}
      </button>
    );
  }
  if (!extra) return null;

  const object = isObject(value) ? value : {};
  const canAdd = key !== '' && !Object.hasOwn(object, key);
  const add = (): void => {
    setKey('');
    addAndFocus(() => {
      onChange(withKey(object, key, blankValue(extra())));
    }, [...path, key]);
  };
  const state = value === null ? 'null' : isObject(value) ? '' : absentLabel(field);
  return (
    <div className="flex gap-2">
      <input
        aria-label={t`New key of ${fieldName(path)}`}
        className="control"
        data-absent={value === undefined ? '' : undefined}
        placeholder={state ? t`${state} · new key` : t`new key`}
        value={key}
        onChange={({ target }) => {
          setKey(target.value);
        }}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || hasCommandKey(event) || !canAdd) return;
          event.preventDefault();
          add();
        }}
      />
      <Button look="link" disabled={!canAdd} onClick={add}>
        {t`+ Add key`}
        <span className="sr-only"> {tAs('after “Add item”')`to ${fieldName(path)}`}</span>
      </Button>
    </div>
  );
}

export function ObjectRows({
  field,
  value,
  path,
  onChange,
}: ControlProps<'object'>): ReactElement | null {
  const { Row } = use(FormContext);
  if (!isObject(value)) return null;
  return (
    <Paged items={membersOf(field, value)} pageSize={200}>
      {({ key, declared, ...member }) => (
        <Row
          key={key}
          {...member}
          label={
            declared || field.extra ? (
              key
            ) : (
              <>
                <Visible>{key}</Visible>{' '}
                <span className="font-sans text-[11px] text-warn">{t`not in the schema`}</span>
              </>
            )
          }
          path={[...path, key]}
          onChange={(next) => {
            onChange(withMember(field, value, key, next === undefined && !declared ? '' : next));
          }}
          onRemove={
            declared
              ? undefined
              : () => {
                  onChange(withKey(value, key, undefined));
                }
          }
        />
      )}
    </Paged>
  );
}
