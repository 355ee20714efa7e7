import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';

export function FirstRequest(): ReactNode {
  const command = [
    `curl ${location.origin}/api/graphql`,
    '-H "Authorization: Bearer $FLOWGRID_API_KEY"',
    '-H "Content-Type: application/json"',
    `-d '{"query": "{ workflows { items { id name status } } }"}'`,
  ].join(' \\\n  ');
  return (
    <Card
      title="Make a request"
      description="This one needs the scope workflows:read. GraphiQL documents all the others."
    >
      <pre className="wrap-anywhere whitespace-pre-wrap px-4 py-3 font-mono text-muted text-xs leading-5">
        {command}
      </pre>
    </Card>
  );
}
