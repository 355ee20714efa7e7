import { Bot, KeyRound, type LucideIcon, Plug, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Channel } from '@/lib/statuses';
import { Badge } from './badge';

const AGENTS: Record<Exclude<Channel, 'PERSON'>, { label: string; icon: LucideIcon }> = {
  BROWSER_AGENT: { label: 'Browser agent', icon: Bot },
  ASSISTANT: { label: 'Assistant', icon: Sparkles },
  API_KEY: { label: 'API key', icon: KeyRound },
  MCP: { label: 'MCP client', icon: Plug },
};

/** Who did something and, unless it was by their own hand, which agent did it for them. */
export function Actor({ name, channel }: { name: string | null | undefined; channel: Channel }): ReactNode {
  const agent = channel === 'PERSON' ? undefined : AGENTS[channel];
  return (
    <span className="inline-flex max-w-full items-center gap-1.5 align-top">
      <span className="truncate">{name ?? 'A former member'}</span>
      {agent && (
        <Badge tone="accent">
          <agent.icon aria-hidden />
          <span className="sr-only">through the</span> {agent.label}
        </Badge>
      )}
    </span>
  );
}
