import { escapeValuesField, sourceFields } from '@/lib/node-kit/common-fields';
import { defineServiceNode, extraField } from '@/lib/node-kit/define-service-node';
import { isOneExpression } from '@/lib/node-kit/expressions/parse-template';

const MARKUP = { HTML: 'html', MarkdownV2: 'telegram', Markdown: 'oldTelegram' } as const;

const SENDING = ['chat', 'format', 'escapeValues', 'replyTo', 'keyboard', 'silent', 'extra'] as const;

export default defineServiceNode({
  type: 'telegram',
  version: 2,
  upgrades: {
    2: (params) => ({
      ...params,
      escapeValues:
        (params.format ?? 'plain') === 'plain' ||
        !isOneExpression(params.operation === 'send_file' ? params.caption : params.text),
    }),
  },
  title: 'Telegram',
  description: 'Sends messages and files as a Telegram bot, and fetches the files that it was sent.',
  keywords: ['bot', 'chat', 'message', 'notify', 'photo', 'alert'],
  icon: 'Send',
  order: 90,
  accepts: ['telegram'],
  subject: 'chat',
  operations: {
    send_message: {
      label: 'Send a message',
      effect: 'write',
      gives: '{ok, result: {message_id, chat, date, text, …}}.',
      uses: [...SENDING, 'text'],
    },
    send_file: {
      label: 'Send a photo or a file',
      effect: 'write',
      gives: '{ok, result: {message_id, chat, date, caption, …}}.',
      uses: [...SENDING, 'sendAs', 'source', 'address', 'file', 'fileName', 'caption'],
    },
    edit_message: {
      label: 'Change a message',
      effect: 'write',
      gives: '{ok, result: {message_id, chat, date, text, …}}.',
      uses: ['chat', 'message', 'text', 'format', 'escapeValues', 'keyboard', 'extra'],
    },
    edit_inline_message: {
      label: 'Change an inline message',
      effect: 'write',
      gives: '{ok, result: true}.',
      uses: ['message', 'text', 'format', 'escapeValues', 'keyboard', 'extra'],
    },
    delete_message: {
      label: 'Delete a message',
      effect: 'write',
      gives: '{ok, result: true}.',
      uses: ['chat', 'message'],
    },
    show_activity: {
      label: 'Show that the bot is typing',
      effect: 'write',
      gives: '{ok, result: true}.',
      uses: ['chat', 'extra'],
    },
    answer_button: {
      label: 'Answer a pressed button',
      effect: 'write',
      gives: '{ok, result: true}.',
      uses: ['query', 'notice', 'extra'],
    },
    get_chat: {
      label: 'Look up a chat',
      effect: 'read',
      gives: '{ok, result: {id, type, title, username, …}}.',
      uses: ['chat'],
    },
    get_file: {
      label: 'Download a file',
      effect: 'read',
      gives: '{ok, result: {file_id, file_path, …}}, with the file under the key data or one that you name.',
      uses: ['fileId', 'into', 'fileType'],
    },
    find_file: {
      label: 'Look up a file',
      effect: 'read',
      gives: '{ok, result: {file_id, file_path, file_size, …}}.',
      uses: ['fileId'],
    },
  },
  fields: {
    chat: { kind: 'text', label: 'Chat', required: true, help: "Its ID, or a channel's @name." },
    message: { kind: 'text', label: 'Message ID', required: true },
    text: { kind: 'text', label: 'Text', required: true, multiline: true, markup: MARKUP },
    sendAs: {
      kind: 'select',
      label: 'Send it as',
      options: {
        document: 'A document',
        photo: 'A photo',
        video: 'A video',
        audio: 'Audio',
        animation: 'An animation',
      },
    },
    source: {
      kind: 'select',
      label: 'Take it from',
      options: { file: 'A file of the item', address: 'A URL or a Telegram file ID' },
    },
    address: { kind: 'text', label: 'URL or file ID', required: true, showWhen: { source: ['address'] } },
    file: sourceFields.file,
    fileName: {
      kind: 'text',
      label: 'File name',
      help: 'Leave it empty to keep its own.',
      showWhen: { source: ['file'] },
    },
    caption: { kind: 'text', label: 'Caption', multiline: true, markup: MARKUP },
    format: {
      kind: 'select',
      label: 'Read the text as',
      options: { plain: 'Plain text', HTML: 'HTML', MarkdownV2: 'MarkdownV2', Markdown: 'Markdown (legacy)' },
    },
    escapeValues: { ...escapeValuesField, showWhen: { format: Object.keys(MARKUP) } },
    replyTo: { kind: 'text', label: 'In reply to', help: "A message's ID." },
    keyboard: {
      kind: 'json',
      minor: true,
      label: 'Buttons',
      placeholder: '{ "inline_keyboard": [[{ "text": "Yes", "callback_data": "yes" }]] }',
      help: "Telegram's reply_markup.",
    },
    silent: { kind: 'boolean', minor: true, label: 'Send without a sound' },
    query: { kind: 'text', label: 'Callback query ID', required: true },
    notice: { kind: 'text', label: 'Notice to show' },
    fileId: { kind: 'text', label: 'File ID', required: true },
    into: { kind: 'text', label: 'Keep the file as', required: true, default: 'data' },
    fileType: {
      kind: 'text',
      minor: true,
      label: 'File type',
      placeholder: 'audio/ogg',
      help: 'Leave it empty to go by its name.',
    },
    extra: extraField('{ "protect_content": true }'),
  },
});
