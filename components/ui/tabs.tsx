import clsx from 'clsx';
import { Tabs as Primitive } from 'radix-ui';
import type { ReactNode } from 'react';
import { SAFE } from '@/webmcp/gate/control-policy';

interface TabsProps<Value extends string> {
  label: string;
  tabs: readonly { value: Value; label: ReactNode }[];
  value: Value;
  onValueChange(value: NoInfer<Value>): void;
  className?: string;
  panelClassName?: string;
  /** The content of the selected tab. */
  children: ReactNode;
}

export function Tabs<Value extends string>({
  label,
  tabs,
  value,
  onValueChange,
  className,
  panelClassName,
  children,
}: TabsProps<Value>): ReactNode {
  return (
    <Primitive.Root
      value={value}
      onValueChange={(next) => onValueChange(next as Value)}
      className={clsx('flex min-h-0 min-w-0 flex-col', className)}
    >
      <Primitive.List aria-label={label} className="flex shrink-0 gap-1 border-b px-2">
        {tabs.map((tab) => (
          <Primitive.Trigger
            key={tab.value}
            value={tab.value}
            {...SAFE}
            className="-mb-px flex h-9 cursor-pointer items-center gap-1.5 border-transparent border-b-2 px-2 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink"
          >
            {tab.label}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      <Primitive.Content value={value} className={clsx('min-h-0 flex-1 -outline-offset-2', panelClassName)}>
        {children}
      </Primitive.Content>
    </Primitive.Root>
  );
}
