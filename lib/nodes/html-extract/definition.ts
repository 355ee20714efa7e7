import { joinColumn, keepInputField, textSourceFields } from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';

export default defineNode({
  type: 'html_extract',
  title: 'HTML Extract',
  description: 'Picks values out of a page with CSS selectors.',
  gives: 'For each item, one with a field for each of the values: text, a list of every match, or null.',
  category: 'format',
  keywords: ['scrape', 'css', 'selector', 'web page', 'parse', 'extract html content'],
  icon: 'ScanText',
  order: 330,
  fields: {
    ...textSourceFields,
    values: {
      kind: 'list',
      label: 'Values',
      rowLabel: 'Value',
      required: true,
      fields: {
        name: { kind: 'text', label: 'Name', required: true, placeholder: 'title' },
        selector: { kind: 'text', label: 'CSS selector', required: true, placeholder: 'article h1' },
        take: {
          kind: 'select',
          label: 'Take',
          options: {
            text: 'Its text',
            layout: 'Its text in lines, with links and lists',
            all_text: 'All text of every match, scripts too',
            html: 'The HTML inside it',
            attribute: 'An attribute',
            value: "A form field's value",
          },
        },
        attribute: {
          kind: 'text',
          label: 'Attribute',
          required: true,
          placeholder: 'href',
          showWhen: { take: ['attribute'] },
        },
        skip: {
          kind: 'text',
          minor: true,
          label: 'Leave out',
          placeholder: '.ad, nav',
          showWhen: { take: ['text', 'layout'] },
        },
        all: { kind: 'boolean', label: 'List every match' },
      },
    },
    omitMissing: { kind: 'boolean', minor: true, label: 'With no match, leave the field out' },
    tidy: { kind: 'boolean', minor: true, label: 'Trim text and collapse its spaces', default: true },
    spaces: {
      kind: 'select',
      rare: true,
      label: 'Then, in every value',
      options: {
        keep: 'Change nothing',
        trim: 'Trim the ends',
        squeeze: 'Also drop line breaks, and collapse spaces',
      },
    },
    emptyIsMissing: { kind: 'boolean', rare: true, label: 'An empty value counts as no match' },
    keepInput: { ...keepInputField, default: false },
  },
  effect: () => 'none',
  summary: ({ values }) => joinColumn(values, 'name'),
});
