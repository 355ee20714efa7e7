import { createContext, type ReactNode } from 'react';
import type { Link } from './elements';

/** What cards and links offer beyond being looked at. Every card reads it, so keep its identity stable. */
export interface GraphActions {
  /** Present when nodes can be selected. */
  onNodeFocus?(nodeId: string): void;
  onAddAfter?(nodeId: string, output: string): void;
  /** Shown in the middle of a selected connection. */
  renderLinkTools?(link: Link): ReactNode;
}

export const GraphActionsContext = createContext<GraphActions>({});
