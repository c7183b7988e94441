import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { json, jsonParseLinter } from '@codemirror/lang-json';
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  syntaxHighlighting,
} from '@codemirror/language';
import { linter } from '@codemirror/lint';
import { Annotation } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useEffect, useEffectEvent, useRef, type ReactElement } from 'react';
import { codePointOf, DIRECTION_CONTROLS } from '@/lib/text/invisible';

interface EditorProps {
  label: string;
  text: string;
  onChange: (text: string) => void;
}

const fromOutside = Annotation.define<boolean>();

const syntaxFaults = jsonParseLinter();

const EXTENSIONS = [
  json(),
  linter((view) => (view.state.doc.length > 0 ? syntaxFaults(view) : []), { delay: 200 }),
  history(),
  highlightSpecialChars({
    specialChars: DIRECTION_CONTROLS,
    render: (code) =>
      Object.assign(document.createElement('span'), {
        className: 'text-warn',
        textContent: `<${codePointOf(String.fromCodePoint(code))}>`,
      }),
  }),
  bracketMatching(),
  indentOnInput(),
  // Ctrl+Enter belongs to the form around the editor.
  keymap.of([...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'), ...historyKeymap]),
  EditorView.lineWrapping,
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, class: 'text-key' },
      { tag: tags.string, class: 'text-string' },
      { tag: [tags.number, tags.bool], class: 'text-number' },
      { tag: tags.null, class: 'text-muted' },
    ]),
  ),
  EditorView.theme({
    '&': { height: '100%' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'inherit', lineHeight: 'inherit' },
    '.cm-content': { padding: '8px 0', caretColor: 'var(--color-ink)' },
    '.cm-line': { padding: '0 14px' },
    '.cm-tooltip': { backgroundColor: 'var(--color-page)' },
  }),
];

export function CodeMirror({ label, text, onChange }: EditorProps): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const report = useEffectEvent(onChange);
  const currentText = useEffectEvent(() => text);

  useEffect(() => {
    const view = new EditorView({
      parent: host.current ?? undefined,
      doc: currentText(),
      extensions: [
        EXTENSIONS,
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((change) => change.annotation(fromOutside)))
            report(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => {
      view.destroy();
    };
  }, [label]);

  useEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.toString() === text) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: fromOutside.of(true),
    });
  }, [text]);

  return <div ref={host} className="code min-h-0 flex-1" />;
}
