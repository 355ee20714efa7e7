import clsx from 'clsx';
import { Braces } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Badge } from '@/components/ui/badge';
import { Field, useFieldControl } from '@/components/ui/field';
import { Skeleton } from '@/components/ui/skeleton';
import { Textarea } from '@/components/ui/textarea';
import { captureIntent } from '@/lib/browser/intent';
import { parseText, textOf, typeLabelOf } from '@/lib/builder/field-text';
import { isTemplate } from '@/lib/expressions/template';
import { type Json, sameJson } from '@/lib/json';
import { takesExpressions } from '@/lib/nodes/fields';
import type { Channel } from '@/lib/statuses';
import { useBuilder } from '../builder-context';
import type { CodeMirrorProps } from './code-mirror';
import { nameOf, type Param, setTo } from './param';
import { ParamLabel } from './param-label';

const CodeMirror = lazy(() => import('./code-mirror'));

/** Every kind of field that is typed: text, number, value, JSON and code. */
export function TextParam({ param }: { param: Param }): ReactNode {
  const { builder, readOnly } = useBuilder();
  const { field, value, nodeId, path } = param;
  // What was typed is kept as it is, or "1." would turn into "1" under the person's hands.
  const [typed, setTyped] = useState<{ text: string; value: Json; heldText: boolean } | null>(null);
  const current = typed && sameJson(typed.value, value) ? typed : null;
  const text = current?.text ?? textOf(value, field.kind);
  const placeholder = 'placeholder' in field ? field.placeholder : undefined;
  const isExpression = takesExpressions(field) && isTemplate(text);
  const isMultiline = field.kind === 'text' && field.multiline;
  const typeLabel = field.kind === 'value' && typeLabelOf(value);

  function onText(text: string, channel: Channel): void {
    const heldText = current?.heldText ?? typeof value === 'string';
    const next = parseText(text, field.kind, heldText);
    builder.type(`${nodeId} ${path}`, setTo(param, next), channel);
    setTyped({ text, value: next, heldText });
  }

  const mark = isExpression ? (
    <Badge tone="accent" className="-my-0.5">
      <Braces aria-hidden /> Expression
    </Badge>
  ) : (
    typeLabel && <Badge className="-my-0.5">{typeLabel}</Badge>
  );

  return (
    <Field label={<ParamLabel param={param} />} help={field.help} error={param.error} aside={mark}>
      {field.kind === 'code' || field.kind === 'json' ? (
        <Editor
          text={text}
          label={nameOf(param)}
          placeholder={placeholder}
          readOnly={readOnly}
          onText={onText}
          onBlur={builder.endTyping}
        />
      ) : (
        <Textarea
          agent="safe"
          rows={isMultiline ? 4 : 1}
          spellCheck={false}
          placeholder={placeholder}
          className={clsx(
            'field-sizing-content wrap-anywhere max-h-64 resize-none py-1.25!',
            isMultiline ? 'min-h-24' : 'min-h-8',
            isExpression && 'font-mono text-accent! text-xs leading-5',
          )}
          value={text}
          onChange={(event) => onText(event.target.value, captureIntent().channel)}
          onBlur={builder.endTyping}
          onKeyDown={(event) => {
            if (event.key === 'Enter' && !event.shiftKey && !isMultiline) event.preventDefault();
          }}
        />
      )}
    </Field>
  );
}

function Editor(props: Omit<CodeMirrorProps, 'invalid' | 'describedBy'>): ReactNode {
  const { 'aria-invalid': invalid = false, 'aria-describedby': describedBy } = useFieldControl();
  return (
    <div
      className={clsx(
        'overflow-hidden rounded-md border bg-surface font-mono shadow-xs -outline-offset-1 focus-within:outline-2',
        invalid ? 'border-danger outline-danger' : 'border-line-strong outline-accent',
      )}
    >
      <Suspense fallback={<Skeleton className="h-35.5 rounded-none" />}>
        <CodeMirror {...props} invalid={invalid} describedBy={describedBy} />
      </Suspense>
    </div>
  );
}
