import { useEffect, useId } from 'react';
import type { Proposer } from './proposal';

/**
 * What happens when an agent operates a control.
 * - `safe`: it changes only the view or a draft, so it just happens.
 * - `needs-user`: only the person can, as with a file picker.
 * - a proposer: the person is asked first, in its words.
 * - nothing: the person is asked first, in general words.
 */
export type AgentPolicy = 'safe' | 'needs-user' | Proposer;

/** Spread on the control itself: safety is never inherited. */
export const SAFE = { 'data-agent': 'safe' } as const;

/** Spread on any element to hide it, and all within it, from agents. */
export const EXCLUDED = { 'data-webmcp': 'exclude' } as const;

const proposers = new Map<string, Proposer>();

/** The props that declare a control's policy. */
export function useAgentPolicy(policy: AgentPolicy | undefined): { 'data-agent'?: string } {
  const id = useId();
  useEffect(() => {
    if (typeof policy !== 'function') return;
    proposers.set(id, policy);
    return () => void proposers.delete(id);
  }, [id, policy]);
  return { 'data-agent': typeof policy === 'function' ? id : policy };
}

export function policyOf(element: Element): AgentPolicy | undefined {
  const declared = element.getAttribute('data-agent') ?? '';
  return declared === 'safe' || declared === 'needs-user' ? declared : proposers.get(declared);
}
