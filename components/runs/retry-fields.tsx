import type { ReactNode } from 'react';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/select';
import { Switch } from '@/components/ui/switch';
import type { RetryOptions } from '@/webmcp/proposals/run-control';

export const SAME_VERSION: RetryOptions = { version: 'SAME', repeatEffects: false };

const VERSIONS = [
  { value: 'SAME', label: 'The version that failed' },
  { value: 'NEWEST', label: 'The version that is active now' },
];

interface RetryFieldsProps {
  options: RetryOptions;
  onChange(options: RetryOptions): void;
}

export function RetryFields({ options, onChange }: RetryFieldsProps): ReactNode {
  return (
    <>
      <Field label="Version">
        <Select
          agent="safe"
          options={VERSIONS}
          value={options.version}
          onChange={({ target }) =>
            onChange({ ...SAME_VERSION, version: target.value === 'NEWEST' ? 'NEWEST' : 'SAME' })
          }
        />
      </Field>
      {options.version === 'NEWEST' && (
        <Field
          label="Allow repeated effects"
          help="Steps from the first changed node on run again. When off, the retry is refused if one of them already changed an outside system."
          className="relative pr-10"
        >
          <Switch
            agent="safe"
            className="absolute -top-px right-0"
            checked={options.repeatEffects}
            onChange={(repeatEffects) => onChange({ ...options, repeatEffects })}
          />
        </Field>
      )}
    </>
  );
}
