import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import { type AgentPolicy, useAgentPolicy } from '@/webmcp/gate/control-policy';
import { useFieldControl } from './field';

export const CONTROL_CLASS =
  'w-full min-w-0 rounded-md border border-line-strong bg-surface text-ink shadow-xs -outline-offset-1 placeholder:text-faint disabled:bg-subtle disabled:text-muted aria-invalid:border-danger aria-invalid:outline-danger';

export function Input({
  agent,
  className,
  ...props
}: ComponentProps<'input'> & { agent?: AgentPolicy }): ReactNode {
  return (
    <input
      {...useFieldControl()}
      {...useAgentPolicy(agent)}
      {...props}
      className={clsx(CONTROL_CLASS, 'h-8 px-2.5', className)}
    />
  );
}
