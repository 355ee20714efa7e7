import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Loaded } from '@/components/ui/loaded';
import { StepAnswer } from '@/graphql/operations/run-pages';
import { useGraphql } from '@/graphql/use-query';
import { stringifyJson } from '@/lib/base/json';
import { formatSize } from './item-files';

/** What a finished step answered to its webhook's caller. It goes above the items that the step passed on. */
export function StepAnswerView({ runId, step }: { runId: string; step: number }): ReactNode {
  return (
    <section
      aria-label="Answer"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      className="max-h-64 shrink-0 overflow-y-auto border-b px-3 py-2.5 text-xs -outline-offset-2"
    >
      <Loaded query={useGraphql(StepAnswer, { id: runId, step })}>
        {({ run: { answer } }) => {
          if (!answer)
            return (
              <p className="text-muted">
                No answer is on record for this step. A run keeps only its first, in a test or when a caller
                waits.
              </p>
            );
          const { status, headers, body, size } = answer;
          return (
            <>
              <div className="flex items-center gap-2">
                <h4 className="font-medium">Answer</h4>
                <Badge tone={status < 400 ? 'success' : 'danger'}>{status}</Badge>
                <span className="text-faint">{size > 0 ? formatSize(size) : 'No body'}</span>
              </div>
              <ul aria-label="Headers" className="wrap-anywhere mt-1.5 font-mono text-muted">
                {Object.entries(headers as Record<string, string>).map(([name, value]) => (
                  <li key={name}>
                    {name}: {value}
                  </li>
                ))}
              </ul>
              {size > 0 && <Body body={body} />}
            </>
          );
        }}
      </Loaded>
    </section>
  );
}

function Body({ body }: { body: unknown }): ReactNode {
  if (body === null) return <p className="mt-2 text-muted">The body is a file, or too long to show.</p>;
  return (
    <pre className="wrap-anywhere mt-2 whitespace-pre-wrap rounded-md bg-subtle p-2 font-mono">
      {typeof body === 'string' ? body : stringifyJson(body, 2)}
    </pre>
  );
}
