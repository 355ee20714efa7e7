import { defaultKeymap } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { Annotation, Compartment, type Extension } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder as showPlaceholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { type ReactNode, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { captureIntent } from '@/lib/browser/intent';
import type { Channel } from '@/lib/statuses';
import { SAFE } from '@/webmcp/gate/control-policy';
import { registerCodeEditor } from '@/webmcp/ui/values';

export interface CodeMirrorProps {
  text: string;
  label: string;
  describedBy?: string;
  placeholder?: string;
  invalid: boolean;
  readOnly: boolean;
  onText(text: string, channel: Channel): void;
  onBlur(): void;
}

const fromOutside = Annotation.define<boolean>();
const settings = new Compartment();

// It keeps no history of its own: undo is the builder's, in here as everywhere.
const BASICS: Extension = [
  javascript(),
  lineNumbers(),
  bracketMatching(),
  indentOnInput(),
  keymap.of(defaultKeymap),
  EditorView.lineWrapping,
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, color: 'var(--color-accent)' },
      { tag: [tags.string, tags.regexp], color: 'var(--color-success)' },
      { tag: [tags.number, tags.bool, tags.null], color: 'var(--color-warning)' },
      { tag: tags.function(tags.propertyName), color: 'var(--color-info)' },
      { tag: tags.comment, color: 'var(--color-muted)', fontStyle: 'italic' },
    ]),
  ),
  EditorView.theme({
    '&': { maxHeight: '420px', fontSize: '12px' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'inherit', lineHeight: '1.6' },
    '.cm-content': { minHeight: '142px', padding: '8px 0', caretColor: 'var(--color-ink)', outline: 'none' },
    '.cm-gutters': { border: 'none', background: 'transparent', color: 'var(--color-faint)' },
    '.cm-placeholder': { color: 'var(--color-faint)' },
  }),
];

export default function CodeMirror(props: CodeMirrorProps): ReactNode {
  const { text, label, describedBy, placeholder, invalid, readOnly } = props;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const report = useEffectEvent(props.onText);
  const leave = useEffectEvent(props.onBlur);

  useLayoutEffect(() => {
    // CodeMirror reads typed text from the DOM a moment later, when it can no longer be told who typed it.
    let typist: Channel | undefined;
    const view = new EditorView({
      parent: host.current ?? undefined,
      extensions: [
        BASICS,
        settings.of([]),
        EditorView.domEventObservers({
          input() {
            typist = captureIntent().channel;
          },
          blur: () => leave(),
        }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromOutside))) {
            const { channel } = captureIntent();
            report(state.doc.toString(), channel === 'PERSON' ? (typist ?? channel) : channel);
            typist = undefined;
          }
        }),
      ],
    });
    registerCodeEditor(view.contentDOM, {
      text: () => view.state.doc.toString(),
      replaceText: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    editor.current?.dispatch({
      effects: settings.reconfigure([
        EditorView.editable.of(!readOnly),
        placeholder ? showPlaceholder(placeholder) : [],
        EditorView.contentAttributes.of({
          ...SAFE,
          'aria-label': label,
          'aria-invalid': String(invalid),
          'aria-disabled': String(readOnly),
          ...(describedBy && { 'aria-describedby': describedBy }),
        }),
      ]),
    });
  }, [label, describedBy, placeholder, invalid, readOnly]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.toString() === text) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: fromOutside.of(true),
    });
  }, [text]);

  return <div ref={host} />;
}
