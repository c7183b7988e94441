import { useState } from 'react';
import { fieldName } from '@/components/schema-form/control-attributes';
import type { BrokenFields } from '@/components/schema-form/form-context';
import { currentDraft, saveDraft, useDraft } from '@/components/state/drafts';
import { focusOnceShown } from '@/components/ui/focus';
import { withBrokenField } from '@/lib/schema/broken-fields';

/** The texts are part of the draft, so that a change of tab or a reload does not lose them. */
export function useBrokenFields(key: string, json: string): BrokenFields {
  const fields = useDraft(key)?.brokenFields ?? [];
  const [wasRefused, setRefused] = useState(false);
  if (wasRefused && fields.length === 0) setRefused(false);
  return {
    fields,
    wasRefused,
    set(path, typed) {
      const draft = currentDraft(key) ?? { json };
      const brokenFields = withBrokenField(draft.brokenFields ?? [], path, typed);
      saveDraft(key, { json: draft.json, brokenFields });
    },
    refuse() {
      const [first] = fields;
      if (!first) return false;
      setRefused(true);
      focusOnceShown(`[data-broken][aria-label="${CSS.escape(fieldName(first.path))}"]`);
      return true;
    },
  };
}
