import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import { type AgentPolicy, useAgentPolicy } from '@/webmcp/gate/control-policy';
import { useFieldControl } from './field';
import { CONTROL_CLASS } from './input';

export function Textarea({
  agent,
  className,
  ...props
}: ComponentProps<'textarea'> & { agent?: AgentPolicy }): ReactNode {
  return (
    <textarea
      rows={3}
      {...useFieldControl()}
      {...useAgentPolicy(agent)}
      {...props}
      className={clsx(CONTROL_CLASS, 'px-2.5 py-1.5', className)}
    />
  );
}
