import { Download, Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { download } from '@/components/ui/download';
import { query } from '@/graphql/client';
import { StepFile, type StepItems } from '@/graphql/operations/run-pages';
import type { ResultOf, VariablesOf } from '@/graphql/tada';

type Item = ResultOf<typeof StepItems>['run']['items']['items'][number];

interface ItemFilesProps {
  target: Pick<VariablesOf<typeof StepFile>, 'runId' | 'step' | 'side'>;
  items: Item[];
  /** The number of items before these. */
  offset: number;
}

const compact = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });

function formatSize(bytes: number): string {
  if (bytes < 2 ** 10) return `${bytes} B`;
  return bytes < 2 ** 20 ? `${compact.format(bytes / 2 ** 10)} KB` : `${compact.format(bytes / 2 ** 20)} MB`;
}

/** The files of a page of items. Their bytes are fetched only to be saved. */
export function ItemFiles({ target, items, offset }: ItemFilesProps): ReactNode {
  const rows = items.flatMap(({ files, port, index }, place) =>
    files.map((file) => ({ file, port, index, number: offset + place + 1 })),
  );
  if (rows.length === 0) return null;

  async function save({ file, port, index }: (typeof rows)[number]): Promise<void> {
    const { run } = await query(StepFile, { ...target, port, index, key: file.key });
    download(
      file.name,
      Uint8Array.from(atob(run.fileContent), (character) => character.charCodeAt(0)),
    );
  }

  return (
    <ul
      aria-label={`Files of the ${target.side}`}
      className="max-h-40 shrink-0 divide-y overflow-y-auto border-t text-xs"
    >
      {rows.map((row) => (
        <li key={`${row.number}/${row.file.key}`} className="flex items-center gap-2 py-1.5 pr-1.5 pl-3">
          <Paperclip aria-hidden className="size-3.5 shrink-0 text-faint" />
          <div className="min-w-0 flex-1">
            <p className="truncate font-medium">{row.file.name}</p>
            <p className="truncate text-muted">
              Item {row.number} · <span className="font-mono">{row.file.key}</span> ·{' '}
              {formatSize(row.file.size)} · {row.file.type}
            </p>
          </div>
          <IconButton
            label={`Download ${row.file.key} of ${target.side} item ${row.number}`}
            tooltip="Download"
            size="sm"
            agent="needs-user"
            onAction={() => save(row)}
          >
            <Download />
          </IconButton>
        </li>
      ))}
    </ul>
  );
}
