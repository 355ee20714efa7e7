import type { ErrorCode } from '../errors';

export type Data = Record<string, unknown>;

export type ToolResult =
  | { ok: true; data: Data; truncated?: true }
  | { ok: false; error: { code: ErrorCode; message: string; retryable: boolean; runId?: string } };

export type Effect = 'read' | 'navigate' | 'edit' | 'consequential';
