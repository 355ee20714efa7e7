import type { ReactNode } from 'react';
import { Field } from '@/components/ui/field';
import { Textarea } from '@/components/ui/textarea';
import { useBuilder } from '../builder-context';
import { useTypedText } from '../use-typed-text';
import { PanelFrame } from './panel-frame';

export function DescriptionPanel(): ReactNode {
  const { readOnly } = useBuilder();
  const { control, error } = useTypedText(
    (document) => document.description,
    (description) => ({ op: 'set_details', description }),
  );
  return (
    <PanelFrame label="About this workflow">
      <Field
        label="Description"
        help="Shown in the list of workflows, and searched there."
        error={error}
        className="p-4"
      >
        <Textarea
          agent="safe"
          rows={8}
          disabled={readOnly}
          placeholder="What it does, and for whom"
          {...control}
        />
      </Field>
    </PanelFrame>
  );
}
