import { type Json, objectsIn } from '@/lib/base/json';
import type { Approvers } from '@/lib/base/terms/approvals';
import { ROLES } from '@/lib/base/terms/permissions';
import { defineNode } from '@/lib/node-kit/define-node';
import { isTemplate } from '@/lib/node-kit/expressions/template';

export default defineNode({
  type: 'approval',
  title: 'Approval',
  description: 'Holds the items until someone decides on the Approvals page.',
  gives: 'Each item, with approval: {decision, by, comment, at}.',
  category: 'flow',
  keywords: [
    'approve',
    'reject',
    'review',
    'human',
    'sign-off',
    'ask',
    'human in the loop',
    'send and wait for response',
  ],
  icon: 'UserCheck',
  order: 370,
  outputs: ['approved', 'rejected'],
  waitsFor: 'approval',
  fields: {
    message: {
      kind: 'text',
      label: 'Message',
      required: true,
      multiline: true,
      placeholder: 'Refund {{ $json.amount }} for order {{ $json.id }}?',
      help: 'Worked out for each item. One request covers the batch, and its items can be decided one by one.',
    },
    approvers: {
      kind: 'list',
      label: 'Approvers',
      rowLabel: 'Approver',
      required: true,
      fields: {
        type: {
          kind: 'select',
          label: 'Type',
          options: { role: 'Anyone with a role', person: 'One person' },
        },
        role: {
          kind: 'select',
          label: 'Role',
          default: 'owner',
          options: ROLES.map((role) => ({ value: role, label: role.replace(/^./, (c) => c.toUpperCase()) })),
          showWhen: { type: ['role'] },
        },
        person: {
          kind: 'text',
          format: 'member',
          label: 'Person',
          required: true,
          showWhen: { type: ['person'] },
          help: "A member's id, chosen in the form.",
        },
      },
    },
    deadline: { kind: 'number', label: 'Decide within', required: true, default: 3, min: 1, max: 366 },
    deadlineUnit: {
      kind: 'select',
      label: 'Unit',
      default: 'days',
      options: { seconds: 'Seconds', minutes: 'Minutes', hours: 'Hours', days: 'Days' },
    },
    atDeadline: {
      kind: 'select',
      label: 'If nobody decides',
      options: { reject: 'Send the items to rejected', fail: 'Fail the step' },
    },
  },
  storesWhatItReads: true,
  effect: () => 'write',
  summary({ approvers }) {
    const { roles, people } = approversOf(approvers);
    const named = people.length === 1 ? '1 person' : `${people.length} people`;
    const all = [...roles.map((role) => `${role}s`), ...(people.length > 0 ? [named] : [])];
    return all.length > 0 ? `Asks ${all.join(', ')}` : 'Asks nobody yet';
  },
  check: ({ approvers }) =>
    objectsIn(approvers).flatMap(({ person }, index) =>
      String(person).includes('@') && !isTemplate(person)
        ? {
            param: `approvers.${index}.person`,
            message: 'Choose the person from the list: an address names nobody.',
          }
        : [],
    ),
});

export function approversOf(list: Json | undefined): Approvers {
  const rows = objectsIn(list);
  return {
    roles: ROLES.filter((role) => rows.some((row) => row.type === 'role' && row.role === role)),
    people: [
      ...new Set(rows.filter(({ type }) => type === 'person').map(({ person }) => String(person).trim())),
    ],
  };
}
