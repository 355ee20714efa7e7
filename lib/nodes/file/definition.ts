import {
  fileField,
  forOperations,
  intoField,
  keepInputField,
  textSourceFields,
} from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';

export default defineNode({
  type: 'file',
  title: 'File',
  description: "Reads an item's file into a field, or makes a file from a value.",
  gives: {
    read: "Each item, with the file's content in data or a field that you name.",
    write: 'Each item, with the new file under the key data or one that you name.',
  },
  category: 'format',
  keywords: ['binary', 'base64', 'attachment', 'text', 'json', 'convert', 'extract'],
  icon: 'Paperclip',
  order: 310,
  fields: {
    operation: {
      kind: 'select',
      label: 'Operation',
      options: { read: 'Read a file into a field', write: 'Make a file' },
    },
    format: {
      kind: 'select',
      label: 'The value is',
      options: { text: 'Text', json: 'JSON', base64: 'The bytes, in Base64' },
    },
    file: { ...fileField, showWhen: { operation: ['read'] } },
    encoding: { ...textSourceFields.encoding, showWhen: { operation: ['read'], format: ['text', 'json'] } },
    ...forOperations(['write'], {
      content: { kind: 'value', label: 'Content', required: true, placeholder: '{{ $json.text }}' },
      indent: { kind: 'boolean', label: 'Indent', showWhen: { format: ['json'] } },
      fileName: { kind: 'text', label: 'File name', required: true, default: 'file.txt' },
      writeAs: {
        kind: 'select',
        rare: true,
        label: 'Encoding',
        options: { utf8: 'UTF-8', utf16le: 'UTF-16', latin1: 'Latin-1' },
        showWhen: { format: ['text', 'json'] },
      },
      byteOrderMark: {
        kind: 'boolean',
        rare: true,
        label: 'Start with a byte-order mark',
        showWhen: { format: ['text', 'json'], writeAs: ['utf8', 'utf16le'] },
      },
      mediaType: {
        kind: 'text',
        label: 'Media type',
        placeholder: 'text/html',
        help: 'Left empty, it follows from the value: text, JSON, or a PNG, JPEG, GIF or PDF.',
      },
    }),
    into: { ...intoField, help: "The field for the value, or the key among the item's files." },
    keepInput: keepInputField,
  },
  effect: () => 'none',
  summary: ({ operation, fileName, into }) =>
    operation === 'read' ? `Read into ${into}` : `Make ${fileName}`,
});
