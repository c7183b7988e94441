import { ChevronDown } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useModels } from '@/components/state/models';
import { dispatch } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { Menu, MenuChoice, MenuChoices, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { Visible } from '@/components/ui/visible';
import { t } from '@/lib/i18n/text';
import { modelId, modelLabel, type ModelChoice } from '@/lib/model/choice';
import { ModelDialog } from './model-dialog';

/** Shows the current model, switches to another, and opens the dialog that sets one up. */
export function ModelPicker(): ReactElement {
  const { current, models, isLoading } = useModels();
  const [dialog, setDialog] = useState<{ edited?: ModelChoice }>();
  const open = (edited?: ModelChoice) => (): void => {
    setDialog({ edited });
  };
  return (
    <>
      {current ? (
        <Menu
          trigger={
            <button
              type="button"
              className="flex h-7 min-w-0 max-w-64 items-center gap-1 rounded-md border bg-page px-2.5 hover:bg-chip"
            >
              <span className="sr-only">{t`Model:`} </span>
              <span className="truncate">
                <Visible>{modelLabel(current)}</Visible>
              </span>
              <ChevronDown size={11} className="shrink-0" />
            </button>
          }
        >
          <MenuChoices value={modelId(current)} className="max-h-[50vh] overflow-auto">
            {models.map((choice) => (
              <MenuChoice
                key={modelId(choice)}
                value={modelId(choice)}
                onSelect={() => {
                  dispatch('chooseModel', { choice });
                }}
              >
                <span className="truncate">
                  <Visible>{modelLabel(choice)}</Visible>
                </span>
                <span className="ml-auto shrink-0 pl-3 text-xs font-normal text-muted">
                  {new URL(choice.baseUrl).host}
                  {choice.toolStyle === 'prompt' && ` · ${t`prompt style`}`}
                </span>
              </MenuChoice>
            ))}
          </MenuChoices>
          <MenuSeparator />
          <MenuItem onSelect={open(current)}>{t`Edit this model…`}</MenuItem>
          <MenuItem onSelect={open()}>{t`Add a model…`}</MenuItem>
        </Menu>
      ) : (
        <Button disabled={isLoading} onClick={open()}>
          {t`Choose a model…`}
        </Button>
      )}
      {dialog && (
        <ModelDialog
          edited={dialog.edited}
          onClose={() => {
            setDialog(undefined);
          }}
        />
      )}
    </>
  );
}
