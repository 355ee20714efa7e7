import type { ReactNode } from 'react';
import { type Json, type JsonObject, stringifyJson } from '@/lib/json';
import { plural, shorten } from '@/lib/text';

const MOST_COLUMNS = 40;
const LONGEST_CELL = 300;

function Cell({ value }: { value: Json }): ReactNode {
  if (typeof value === 'string') return shorten(value, LONGEST_CELL);
  return <span className="font-mono text-muted">{shorten(stringifyJson(value), LONGEST_CELL)}</span>;
}

/** A column for each field. `offset` is the number of items before these. */
export function ItemTable({
  label,
  items,
  offset = 0,
}: {
  label: string;
  items: JsonObject[];
  offset?: number;
}): ReactNode {
  const allFields = [...new Set(items.flatMap(Object.keys))];
  const fields = allFields.slice(0, MOST_COLUMNS);
  const hidden = allFields.length - fields.length;
  const rows = items.map((item, index) => ({ item, number: offset + index + 1 }));
  if (fields.length === 0) {
    return (
      <p className="p-4 text-muted">{items.length === 1 ? 'This item has' : 'These items have'} no fields.</p>
    );
  }
  return (
    <table aria-label={label} className="w-full text-left text-xs">
      <thead className="sticky top-0 bg-canvas text-muted">
        <tr className="*:h-8 *:whitespace-nowrap *:px-3 *:font-medium">
          <th scope="col" className="w-10 text-right text-faint">
            #
          </th>
          {fields.map((field) => (
            <th key={field} scope="col">
              {shorten(field, 60)}
            </th>
          ))}
          {hidden > 0 && <th scope="col">{plural(hidden, 'more field')} in the JSON view</th>}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ item, number }) => (
          <tr key={number} className="border-t align-top *:px-3 *:py-2">
            <td className="text-right text-faint tabular-nums">{number}</td>
            {fields.map((field) => (
              <td key={field}>
                <div className="wrap-break-word w-max max-w-80">
                  {Object.hasOwn(item, field) && <Cell value={item[field] ?? null} />}
                </div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
