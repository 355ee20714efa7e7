import { TriangleAlert, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { useSettled } from '@/components/ui/use-settled';
import { isJsonObject, type Json, type JsonObject } from '@/lib/base/json';
import { plural, quote } from '@/lib/base/text';
import { escapeTemplate, holdsExpression } from '@/lib/node-kit/expressions/template';
import type { LookupUse } from '@/lib/node-kit/fields';
import type { LookupItem } from '@/lib/node-kit/lookups';
import type { Problem } from '@/lib/workflow/problems';
import { useBuilder } from '../../builder-context';
import { removeCommand } from '../../commands';
import { ListParam, type ListParamProps } from '../list-param';
import { errorAt, nameOf, type Param, setTo } from '../param';
import { TextParam } from '../text-param';
import { useRowKeys } from '../use-row-keys';
import { LookupState, ReloadButton } from './lookup-state';
import { useAnswer, useQuestion } from './use-lookup';

const FIELDS_AT_FIRST = 40;
const TYPING_PAUSE_MS = 600;

interface RecordParamProps extends ListParamProps {
  lookup: LookupUse;
  problems: readonly Problem[];
}

/**
 * A list of names and values, shown as one box for each field that the service says the record has. The rows that
 * name no such field stay the list's own, so with no answer it is just that list.
 */
export function RecordParam({ param, lookup, problems, children }: RecordParamProps): ReactNode {
  const question = useQuestion(param, lookup);
  const answer = useAnswer(question, '', useIsSettled(question?.key));
  const [showsAll, setShowsAll] = useState(false);
  const rows = Array.isArray(param.value) ? param.value : [];
  const { keys } = useRowKeys(param.field.fields, rows);
  // A row whose name is being typed stays where it is, though the name may match a field on the way.
  const [typedInto, setTypedInto] = useState<(number | undefined)[]>([]);
  if (!question) return null;

  const [nameCell = ''] = Object.keys(param.field.fields);
  const nameIn = (row: Json | undefined) => (isJsonObject(row) ? String(row[nameCell] ?? '') : '');
  // Of two rows with one name, the later counts.
  const rowByName = new Map(rows.map((row, index) => [nameIn(row), index]));
  const fields = (answer.items ?? []).map((item) => ({
    item,
    index: rowByName.get(escapeTemplate(item.value)),
  }));
  const known = new Set(fields.map(({ item }) => escapeTemplate(item.value)));
  const boxed = fields.filter(({ index }) => index === undefined || !typedInto.includes(keys[index]));
  const shown = boxed.filter(
    ({ item, index }, place) => showsAll || place < FIELDS_AT_FIRST || item.required || index !== undefined,
  );
  const hasGone = (name: string) =>
    known.size > 0 &&
    !answer.request.hasNextPage &&
    name !== '' &&
    !known.has(name) &&
    !holdsExpression(name);

  const empty = answer.items?.length === 0 ? `There are no ${lookup.name} yet.` : undefined;
  const lead = (
    <>
      {shown.length > 0 && (
        <div className="flex flex-col gap-3 rounded-lg border bg-canvas p-3">
          {shown.map(({ item, index }) => (
            <FieldBox key={item.value} list={param} item={item} index={index} problems={problems} />
          ))}
          {shown.length < boxed.length && (
            <Button size="sm" agent="safe" className="self-start" onAction={() => setShowsAll(true)}>
              Show {plural(boxed.length - shown.length, 'more field')}
            </Button>
          )}
        </div>
      )}
      <LookupState question={question} answer={answer} noun={lookup.name} empty={empty} />
    </>
  );

  return (
    <ListParam
      param={param}
      record={{
        tool: answer.items && <ReloadButton question={question} answer={answer} noun={lookup.name} />,
        lead,
        rowsInLead: new Set(shown.map(({ index }) => index)),
      }}
    >
      {(cells, within, index) => (
        <div
          className="contents"
          onFocusCapture={() => setTypedInto([...new Set([...typedInto, keys[index]])])}
        >
          {children(cells, within, index)}
          {hasGone(nameIn(cells)) && (
            <p role="status" className="flex gap-1.5 text-muted text-xs">
              <TriangleAlert aria-hidden className="mt-0.5 size-3 shrink-0 text-warning" />
              {quote(nameIn(cells))} is not among the {lookup.name} now. Its value is kept.
            </p>
          )}
        </div>
      )}
    </ListParam>
  );
}

interface FieldBoxProps {
  list: ListParamProps['param'];
  item: LookupItem;
  /** Of its row, once it has a value. */
  index: number | undefined;
  problems: readonly Problem[];
}

/** Emptying the box leaves the field out, so that a box that looks untouched never blanks anything. */
function FieldBox({ list, item, index, problems }: FieldBoxProps): ReactNode {
  const open = useBuilder();
  const [nameCell = '', valueCell = ''] = Object.keys(list.field.fields);
  const rows = Array.isArray(list.value) ? list.value : [];
  const at = index ?? rows.length;
  const value = (rows[at] as JsonObject | undefined)?.[valueCell];
  const isStoredEmpty = value === '';
  const path = `${list.path}.${at}.${valueCell}`;
  const rowsWith = (next: Json) =>
    next === ''
      ? rows.toSpliced(at, 1)
      : rows.toSpliced(at, 1, { [nameCell]: escapeTemplate(item.value), [valueCell]: next });
  const label = item.label ?? item.value;
  // The editor starts anew, and loses the focus, whenever it is given another field.
  const field = useMemo(() => ({ kind: 'value', label }) as const, [label]);
  const param: Param = {
    nodeId: list.nodeId,
    path,
    field,
    value: value === undefined ? '' : value,
    row: nameOf(list),
    error: errorAt(problems, path, `${list.field.rowLabel} ${at + 1}`),
    editsFor: (next) => setTo(list, rowsWith(next)),
  };

  const tool = (
    <>
      <span className="max-w-44 truncate text-faint text-xs">
        {item.required && <span className={index === undefined ? 'text-warning' : ''}>required</span>}
        {item.required && item.detail && ' · '}
        {isStoredEmpty ? 'set to empty text' : item.detail}
      </span>
      {isStoredEmpty && (
        <IconButton
          icon={<X className="size-3.5!" />}
          label={`Leave out ${nameOf(param)}`}
          className="-mr-1.5"
          {...removeCommand(open, `remove ${nameOf(param)} from a node`, () => setTo(param, ''))}
        />
      )}
    </>
  );
  return (
    <div data-param={index === undefined ? undefined : path} className="min-w-0">
      <TextParam param={param} tool={tool} />
    </div>
  );
}

/** False while the key keeps changing, as it does while a table's name is typed. */
function useIsSettled(key: string | undefined): boolean {
  return useSettled(key, TYPING_PAUSE_MS) === key;
}
