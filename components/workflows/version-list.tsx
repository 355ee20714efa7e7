import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Actor } from '@/components/ui/actor';
import { AppLink } from '@/components/ui/app-link';
import { Card } from '@/components/ui/card';
import { Loaded } from '@/components/ui/loaded';
import { Pager } from '@/components/ui/pager';
import { StatusBadge } from '@/components/ui/status-badge';
import { ROW_LINK } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { VersionListPage } from '@/graphql/operations/workflow-pages';
import { useGraphql } from '@/graphql/use-query';
import { pathTo } from '@/lib/pages';
import type { Workflow } from './workflow';

const PAGE_SIZE = 6;

export function VersionList({ workflow: { id, version, activeVersion } }: { workflow: Workflow }): ReactNode {
  const [page, setPage] = useState(1);
  const query = useGraphql(
    VersionListPage,
    { id, limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE },
    { placeholderData: keepPreviousData },
  );
  return (
    <Card title="Versions">
      <Loaded query={query}>
        {({ workflow: { versions } }) => (
          <>
            <ul className="divide-y">
              {versions.items.map(({ number, isDraft, savedAt, savedByName, channel }) => (
                <li key={number} className="relative flex flex-col gap-1 px-4 py-2.5 hover:bg-subtle/50">
                  <div className="flex items-center gap-2">
                    <AppLink
                      href={`${pathTo('builder', id)}?version=${number}`}
                      className={`font-medium ${ROW_LINK}`}
                    >
                      Version {number}
                    </AppLink>
                    {isDraft && <StatusBadge status="DRAFT" />}
                    {number === activeVersion && <StatusBadge status="ACTIVE" />}
                    <Time value={savedAt} className="ml-auto text-faint text-xs" />
                  </div>
                  <p className="text-faint text-xs">
                    <Actor name={savedByName} channel={channel} />
                  </p>
                </li>
              ))}
            </ul>
            {version > PAGE_SIZE && (
              <Pager
                noun="version"
                page={page}
                pageSize={PAGE_SIZE}
                result={{ ...versions, total: version }}
                onPageChange={setPage}
              />
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
