/** What the person is asked to allow, built from the app's own data and never from an agent's words. */
export interface Proposal {
  /** Completes "… wants to", as in "activate a workflow". */
  action: string;
  record?: { kind: string; name: string };
  facts: { label: string; lines: string[] }[];
  /** Stands for the target as it is now. If it differs after Allow, the approval does not count. */
  revision?: string;
}

/** Throws an `AppError` when the action would be refused anyway, so that nobody is asked in vain. */
export type Proposer = () => Proposal | Promise<Proposal>;
