import clsx from 'clsx';
import type { ReactNode } from 'react';

/** Put on a row's main link to make the whole row its target. */
export const ROW_LINK =
  'outline-none after:absolute after:inset-0 after:rounded-md after:-outline-offset-2 after:outline-accent focus-visible:after:outline-2 focus-visible:after:outline-solid';

export interface Column<Row> {
  header: string;
  /** Its width, alignment and the container widths at which it is hidden. */
  className?: string;
  cell(row: Row): ReactNode;
}

interface TableProps<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  /** Leaves the headers to screen readers, as within a card that has a title. */
  plain?: boolean;
}

export function Table<Row extends { id: string }>({
  label,
  columns,
  rows,
  plain,
}: TableProps<Row>): ReactNode {
  return (
    <div className="@container">
      <table aria-label={label} className="w-full table-fixed text-left">
        <thead className={clsx(!plain && 'border-b bg-canvas')}>
          <tr>
            {columns.map(({ header, className }) => (
              <th
                key={header}
                scope="col"
                className={clsx('px-4 font-medium text-faint text-xs', !plain && 'h-9', className)}
              >
                <span className={clsx(plain && 'sr-only')}>{header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y">
          {rows.map((row) => (
            <tr key={row.id} className="relative hover:bg-subtle/50">
              {columns.map(({ header, className, cell }) => (
                <td key={header} className={clsx('h-11 truncate px-4 py-2', className)}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
