import { english } from '@/lib/i18n/text';
import { arrayAt, at, stringAt, type Json } from '@/lib/json/value';
import type { Part } from '@/lib/model/api';
import { imagesOf, textOf } from '@/lib/model/writing';
import { partsOfResult } from './result-parts';

/** What a prompt or a resource adds to a message. */
export interface Insertion {
  /** Goes into the message box, where the user can change it. */
  text: string;
  /** Go before the typed text, under the label. */
  parts: Part[];
  label: string;
}

/** A prompt becomes one message. If it has the assistant speak, each text says whose it is. */
export function insertionOfPrompt(name: string, result: Json): Insertion {
  const messages = (arrayAt(result, 'messages') ?? []).map((message) => ({
    role: stringAt(message, 'role') ?? 'user',
    parts: partsOfResult({ content: [at(message, 'content') ?? null].flat() }),
  }));
  const namesRoles = messages.some(({ role }) => role !== 'user');
  const texts = messages.flatMap(({ role, parts }) => {
    const text = textOf(parts);
    return text ? (namesRoles ? `${role}: ${text}` : text) : [];
  });
  const images = imagesOf(messages.flatMap(({ parts }) => parts));
  return { text: texts.join('\n\n'), parts: images, label: name };
}

export function insertionOfResource(uri: string, result: Json): Insertion {
  const parts = partsOfResult(result);
  const text = english`The resource ${uri}:\n${textOf(parts)}`.trimEnd();
  return { text: '', parts: [{ type: 'text', text }, ...imagesOf(parts)], label: uri };
}
