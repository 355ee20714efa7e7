import { useEffect, useRef } from 'react';
import { captureIntent, type Intent } from '@/lib/browser/intent';
import type { AgentPolicy } from './control-policy';

export interface Shortcut {
  /** Such as `Delete` or `Mod+Shift+z`, where Mod is Control or Command. */
  keys: readonly string[];
  /** Left out, an agent that presses it is guarded. */
  agent?: AgentPolicy;
  /** Whether it applies when pressed on this element. */
  when(target: Element): boolean;
  run(intent: Intent): void;
}

type KeyPress = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

// One table for people and agents, so that the gate knows what a key would do before it is pressed.
const active = new Set<{ current: Shortcut }>();

export function findShortcut(press: KeyPress, target: Element): Shortcut | undefined {
  const pressed = [
    press.ctrlKey || press.metaKey ? 'mod+' : '',
    press.altKey ? 'alt+' : '',
    press.shiftKey ? 'shift+' : '',
    press.key,
  ]
    .join('')
    .toLowerCase();
  return [...active]
    .map(({ current }) => current)
    .findLast(({ keys, when }) => keys.some((key) => key.toLowerCase() === pressed) && when(target));
}

export function useShortcut(shortcut: Shortcut): void {
  const latest = useRef(shortcut);
  useEffect(() => {
    latest.current = shortcut;
  });
  useEffect(() => {
    active.add(latest);
    document.addEventListener('keydown', runShortcut);
    return () => {
      active.delete(latest);
      if (active.size === 0) document.removeEventListener('keydown', runShortcut);
    };
  }, []);
}

export function isTextEntry(target: Element): boolean {
  return target.closest('input, textarea, select, [contenteditable="true"]') !== null;
}

function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || !(event.target instanceof Element)) return;
  const shortcut = findShortcut(event, event.target);
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run(captureIntent());
}
