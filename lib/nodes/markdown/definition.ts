import { forOperations, intoField, keepInputField, textSourceFields } from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';

export default defineNode({
  type: 'markdown',
  title: 'Markdown',
  description: 'Turns Markdown into HTML, or HTML into Markdown.',
  gives: 'Each item, with the converted text in data or a field that you name.',
  category: 'format',
  keywords: ['md', 'html', 'render', 'convert'],
  icon: 'LetterH',
  order: 340,
  fields: {
    operation: {
      kind: 'select',
      label: 'Operation',
      options: { to_html: 'Markdown to HTML', from_html: 'HTML to Markdown' },
    },
    ...textSourceFields,
    ...forOperations(['to_html'], {
      lineBreaks: { kind: 'boolean', label: 'Keep single line breaks' },
      headingIds: { kind: 'boolean', minor: true, label: 'Give each heading an id, to link to' },
      allowHtml: {
        kind: 'boolean',
        label: 'Let HTML and any link through',
        help: 'Only for text that you trust. Otherwise tags show as text, and links that run scripts are dropped.',
      },
      dialect: {
        kind: 'select',
        rare: true,
        label: 'Read it as',
        options: { github: 'GitHub does', showdown: 'Showdown does' },
        showWhen: { allowHtml: [true] },
      },
      showdownOptions: {
        kind: 'json',
        rare: true,
        label: "Showdown's options",
        placeholder: '{ "tables": true }',
        showWhen: { allowHtml: [true], dialect: ['showdown'] },
      },
    }),
    bullet: {
      kind: 'select',
      minor: true,
      label: 'Bullet',
      options: { '*': 'Asterisk', '-': 'Hyphen', '+': 'Plus' },
      showWhen: { operation: ['from_html'] },
    },
    style: {
      kind: 'json',
      rare: true,
      label: 'Style',
      placeholder: '{ "emDelimiter": "*" }',
      help: 'Options of node-html-markdown.',
      showWhen: { operation: ['from_html'] },
    },
    into: intoField,
    keepInput: keepInputField,
  },
  effect: () => 'none',
  summary: ({ operation }) => (operation === 'to_html' ? 'To HTML' : 'From HTML'),
});
