import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { stringAt, type Json } from '@/lib/json/value';
import { isViewMimeType, VIEW_MIME_TYPE } from '@/lib/protocol/apps';
import { decodeBase64 } from '@/lib/protocol/media';
import { quoted } from '@/lib/text/plain';

/** Undefined if the content has neither text nor valid base64. */
export function htmlOf(content: Json | undefined): string | undefined {
  const [text, blob] = [stringAt(content, 'text'), stringAt(content, 'blob')];
  const bytes = text === undefined && blob !== undefined ? decodeBase64(blob) : undefined;
  return text ?? (bytes && new TextDecoder().decode(bytes));
}

/** Why a host would not show this content as a view, if it would not. */
export function whyNoView(content: Json | undefined): Diagnosis | undefined {
  if (!htmlOf(content)?.trim())
    return {
      cause: msg`The view has no HTML.`,
      evidence: [],
      fix: msg`Return the document in contents[0].text, or as base64 in contents[0].blob.`,
    };
  const mimeType = stringAt(content, 'mimeType');
  if (isViewMimeType(mimeType)) return undefined;
  return {
    cause:
      mimeType === undefined
        ? msg`The view has no MIME type, so hosts do not show it.`
        : msg`The view has the MIME type ${quoted(mimeType)}, so hosts do not show it.`,
    evidence: [],
    fix: msg`Give the content that resources/read returns the mimeType "${VIEW_MIME_TYPE}".`,
  };
}
