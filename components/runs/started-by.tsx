import {
  CalendarClock,
  type LucideIcon,
  MousePointerClick,
  Plug,
  RefreshCw,
  Siren,
  Webhook,
  Workflow,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Actor } from '@/components/ui/actor';
import type { Channel, RunTrigger } from '@/lib/base/terms/statuses';

const TRIGGERS: Record<RunTrigger, { label: string; Icon: LucideIcon }> = {
  MANUAL: { label: 'Manual', Icon: MousePointerClick },
  WEBHOOK: { label: 'Webhook', Icon: Webhook },
  SCHEDULE: { label: 'Schedule', Icon: CalendarClock },
  WORKFLOW: { label: 'Another workflow', Icon: Workflow },
  FAILURE: { label: 'A failed run', Icon: Siren },
  POLL: { label: 'New items', Icon: RefreshCw },
  MCP: { label: 'MCP client', Icon: Plug },
};

interface Origin {
  trigger: RunTrigger;
  channel: Channel | null;
  startedByName: string | null;
}

/** The person who started a run or, when nobody did, its trigger. */
export function StartedBy({ run }: { run: Origin }): ReactNode {
  if (run.channel) return <Actor name={run.startedByName} channel={run.channel} />;
  const { label, Icon } = TRIGGERS[run.trigger];
  return (
    <span className="inline-flex items-center gap-1.5 align-top">
      <Icon aria-hidden className="size-3.5 text-faint" /> {label}
    </span>
  );
}
