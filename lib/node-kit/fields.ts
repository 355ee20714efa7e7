import type { Json } from '@/lib/base/json';

/** Met while each named sibling has one of the listed values. */
export type Condition = Readonly<Record<string, readonly Json[]>>;

export type Markup = 'html' | 'slack' | 'telegram' | 'oldTelegram';

interface Common {
  label: string;
  /** One sentence, shown under the field and given to agents. */
  help?: string;
  /** Activation is refused while the field is shown and empty. */
  required?: boolean;
  /** What is typed into it is the person's alone: agents can neither read nor set it. Not for a list's fields. */
  secret?: boolean;
  /** Few people need it, so the form folds it away and an agent's brief leaves it out. */
  rare?: boolean;
  /** The form shows it, but most workflows leave it alone, so an agent's brief has it only when there is room. */
  minor?: boolean;
  /** The field applies only then. */
  showWhen?: Condition;
}

export interface Option {
  value: string;
  label: string;
}

/** By value. */
type Labels = Readonly<Record<string, string>>;

/** In a list, a bare value is its own label, and numbers keep their place. */
type Options = Labels | readonly (string | Option)[];

/** One of the lookups in the folder's `lookups.server.ts`, which asks through the node's connection. */
export interface LookupUse {
  /** What it lists, in the plural, as the form shows it. */
  name: string;
  /** The node's other parameters that it depends on. */
  needs?: readonly string[];
}

/**
 * The closed set of parameter kinds. Text, number, value and JSON fields also take `{{ expressions }}`.
 * The rest never do, so that a node's ports and effect are known before it runs.
 */
export type Field = Common &
  /** In a `url`, values are encoded as a sibling `urlValues` says. A `workflow` is an id, chosen by name. `sql` refuses expressions. */
  (
    | {
        kind: 'text';
        default?: string;
        placeholder?: string;
        multiline?: boolean;
        format?: 'url' | 'workflow' | 'member' | 'sql';
        /** By the sibling `format`, the markup in which values stay text while the sibling `escapeValues` is on. */
        markup?: Readonly<Record<string, Markup>>;
        /** It names what is acted on, so an expression that gives no value, or with `empty` no text, fails the item. */
        refuses?: 'missing' | 'empty';
        /** Typed exactly so, it is empty on purpose, though it is required. */
        blank?: string;
        /** Text that is one expression gives its value as it is, which may be a list, or missing. */
        keepsValue?: true;
        /** It takes the dotted name of a field of the input, or several with commas between them. */
        holds?: 'name' | 'names';
        /** A cURL command that is pasted into it fills in the whole node, as an HTTP Request. Not in a list's row. */
        takesCurl?: true;
        /** The service's options for it. It still takes any text. */
        lookup?: LookupUse;
      }
    | { kind: 'number'; default: number; min: number; max: number }
    /** Off by default. */
    | { kind: 'boolean'; default?: boolean }
    /** The first option by default. An agent's brief has the `minorOptions` only when there is room. */
    | { kind: 'select'; default?: string; options: Options; minorOptions?: readonly string[] }
    /** Any JSON value. One that is a single expression keeps its type. */
    | { kind: 'value'; default?: Json; placeholder?: string }
    /** JSON, written as text or given as a value. */
    | {
        kind: 'json';
        default?: Json;
        placeholder?: string;
        /** Then a field whose value is missing is left out, in place of being `null`. */
        omitsMissingWhen?: Condition;
        /** Then values are pieces of the JSON's text, in place of being encoded. */
        pastesWhen?: Condition;
        /** It is Block Kit, in whose markup values stay text while the sibling `escapeValues` is on. */
        markup?: 'blockKit';
        /** A name like `password` in it makes the value secret. */
        mayHoldSecrets?: boolean;
      }
    | { kind: 'code'; default: string }
    /** The name of a connection, which each environment resolves for itself. Only the person sets it. `accepts` has types and families. */
    | { kind: 'connection'; accepts: readonly string[]; default?: undefined }
    /** With `mayHoldSecrets`, rows have a `name` and a `value`, and a name like Authorization makes the value secret. */
    | {
        kind: 'list';
        rowLabel: string;
        fields: Fields;
        mayHoldSecrets?: boolean;
        /** Its rows are long, and fold to a line: the first of the `title` fields that is filled, and the `detail` field. */
        foldsTo?: { title: readonly string[]; detail?: string };
        /** The fields of a record, for which the form has a box each. Rows then have two cells: a name and a value. */
        lookup?: LookupUse;
      }
  );

export type FieldKind = Field['kind'];
export type Fields = Readonly<Record<string, Field>>;

type OptionValue<O> = O extends readonly (infer Each)[]
  ? Each extends Option
    ? Each['value']
    : Each
  : keyof O & string;

type ValueOf<F extends Field> = F extends { kind: 'select'; options: infer O }
  ? OptionValue<O>
  : F extends { kind: 'list'; fields: infer Row extends Fields }
    ? ValuesOf<Row>[]
    : F extends { kind: 'text' | 'code' | 'connection'; keepsValue?: undefined }
      ? string
      : F extends { kind: 'number' }
        ? number
        : F extends { kind: 'boolean' }
          ? boolean
          : Json | undefined;

/** What an executor receives, once expressions are resolved and checked. */
export type ValuesOf<F extends Fields> = { -readonly [Name in keyof F]: ValueOf<F[Name]> };

export function takesExpressions(field: Field): boolean {
  return field.kind === 'text' || field.kind === 'number' || field.kind === 'value' || field.kind === 'json';
}

export function defaultOf(field: Field): Json | undefined {
  if (field.kind === 'boolean') return field.default ?? false;
  if (field.kind === 'select') return field.default ?? optionValues(field)[0];
  return field.kind === 'list' ? undefined : field.default;
}

/** None unless the field is a select. */
export function optionsOf(field: Field | undefined): Option[] {
  if (field?.kind !== 'select') return [];
  const { options } = field;
  if (!Array.isArray(options))
    return Object.entries(options as Labels).map(([value, label]) => ({ value, label }));
  return options.map((each) => (typeof each === 'string' ? { value: each, label: each } : each));
}

export function optionValues(field: Field | undefined): string[] {
  return optionsOf(field).map(({ value }) => value);
}

/** Undefined for a value that is not on offer. */
export function labelOf(labels: Labels, value: unknown): string | undefined {
  return typeof value === 'string' && Object.hasOwn(labels, value) ? labels[value] : undefined;
}

export function fieldNamed(fields: Fields, name: string): Field | undefined {
  return Object.hasOwn(fields, name) ? fields[name] : undefined;
}
