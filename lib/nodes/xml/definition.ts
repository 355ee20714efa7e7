import { forOperations, intoField, textSourceFields } from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';

export default defineNode({
  type: 'xml',
  title: 'XML',
  description: 'Reads XML into fields, or writes an item as XML.',
  gives: {
    read: 'For each item, one with the elements as fields, under the name of the root. Values are text.',
    write: 'For each item, {data: the XML} or a field that you name.',
  },
  category: 'format',
  keywords: ['soap', 'rss', 'feed', 'parse', 'convert'],
  icon: 'CodeXml',
  order: 320,
  fields: {
    operation: {
      kind: 'select',
      label: 'Operation',
      options: { read: 'Read XML into fields', write: 'Write the item as XML' },
    },
    ...forOperations(['read'], {
      ...textSourceFields,
      attributes: {
        kind: 'select',
        label: 'Attributes',
        options: {
          merge: 'Become fields, like elements',
          group: 'Go under the attribute key',
          ignore: 'Are left out',
        },
      },
      alwaysLists: { kind: 'boolean', label: 'Make a list even of a single element' },
      keepRoot: { kind: 'boolean', label: 'Keep the root element', default: true },
      stripPrefixes: { kind: 'boolean', minor: true, label: 'Drop namespace prefixes' },
      trim: { kind: 'boolean', minor: true, label: 'Trim spaces around text' },
      collapse: { kind: 'boolean', rare: true, label: 'Collapse runs of spaces in text' },
      lowerCase: { kind: 'boolean', rare: true, label: "Put elements' names in lower case" },
    }),
    ...forOperations(['write'], {
      rootName: {
        kind: 'text',
        label: 'Root element',
        placeholder: 'root',
        help: "Left empty, the item's only field, or else root.",
      },
      listAsRoot: { kind: 'boolean', rare: true, label: 'An only field is the root even if it is a list' },
      declaration: { kind: 'boolean', minor: true, label: 'Start with the XML declaration', default: true },
      indent: { kind: 'boolean', minor: true, label: 'Indent', default: true },
      cdata: { kind: 'boolean', minor: true, label: 'Use CDATA in place of escapes' },
      into: intoField,
    }),
    attributeKey: { kind: 'text', minor: true, label: 'Attribute key', required: true, default: '$' },
    textKey: {
      kind: 'text',
      minor: true,
      label: 'Text key',
      required: true,
      default: '_',
      help: 'Holds the text of an element that also has attributes or children.',
    },
    keepInput: { kind: 'boolean', label: 'Keep the other input fields' },
  },
  effect: () => 'none',
  summary: ({ operation }) => (operation === 'read' ? 'XML to fields' : 'Fields to XML'),
});
