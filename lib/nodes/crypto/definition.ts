import { forOperations, intoField, keepInputField, sourceFields } from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';

export default defineNode({
  type: 'crypto',
  title: 'Crypto',
  description: 'Makes a hash, an HMAC signature or a random value.',
  gives: 'Each item, with the result as text in data or a field that you name.',
  category: 'data',
  keywords: ['hash', 'hmac', 'sha256', 'md5', 'checksum', 'signature', 'uuid', 'random'],
  icon: 'KeyRound',
  order: 290,
  fields: {
    operation: {
      kind: 'select',
      label: 'Operation',
      options: { hash: 'Hash', hmac: 'Sign with HMAC', random: 'Make a random value' },
    },
    ...forOperations(['hash', 'hmac'], {
      ...sourceFields,
      algorithm: {
        kind: 'select',
        label: 'Algorithm',
        options: {
          sha256: 'SHA-256',
          sha384: 'SHA-384',
          sha512: 'SHA-512',
          'sha3-256': 'SHA3-256',
          'sha3-384': 'SHA3-384',
          'sha3-512': 'SHA3-512',
          sha1: 'SHA-1',
          md5: 'MD5',
        },
      },
    }),
    ...forOperations(['hmac'], {
      key: { kind: 'text', label: 'Key', required: true, secret: true },
      keyEncoding: {
        kind: 'select',
        label: 'The key is written as',
        options: { utf8: 'Text', hex: 'Hex', base64: 'Base64' },
      },
    }),
    encoding: {
      kind: 'select',
      label: 'Write the result as',
      options: { hex: 'Hex', base64: 'Base64', base64url: 'Base64 for URLs' },
      showWhen: { operation: ['hash', 'hmac'] },
    },
    ...forOperations(['random'], {
      randomKind: {
        kind: 'select',
        label: 'Kind',
        options: {
          uuid: 'UUID',
          alphanumeric: 'Letters and digits',
          digits: 'Digits',
          hex: 'Hex',
          base64: 'Base64',
        },
      },
      length: {
        kind: 'number',
        label: 'Characters',
        default: 32,
        min: 1,
        max: 1024,
        showWhen: { randomKind: ['alphanumeric', 'digits', 'hex', 'base64'] },
      },
    }),
    into: intoField,
    keepInput: keepInputField,
  },
  effect: () => 'none',
  summary: ({ operation, algorithm }) =>
    operation === 'random'
      ? 'Random value'
      : `${String(algorithm).toUpperCase()} ${operation === 'hmac' ? 'HMAC' : 'hash'}`,
});
