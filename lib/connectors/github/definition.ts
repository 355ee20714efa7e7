import { atLimitField, upgradeCap } from '@/lib/node-kit/caps';
import { sourceFields } from '@/lib/node-kit/common-fields';
import { defineServiceNode, extraField, limitField } from '@/lib/node-kit/define-service-node';
import type { ValuesOf } from '@/lib/node-kit/fields';

const ISSUE = ['repository', 'body', 'labels', 'assignees', 'extra'] as const;
const LIST = ['repository', 'limit', 'atLimit', 'extra'] as const;
const COMMIT = ['repository', 'path', 'branch', 'message', 'extra'] as const;
const CONTENT = ['source', 'content', 'mayBeBase64', 'file'] as const;

const githubNode = defineServiceNode({
  type: 'github',
  version: 2,
  upgrades: { 2: (params) => ({ ...upgradeCap(params, 'limit'), withPulls: true }) },
  title: 'GitHub',
  description: "Works with a GitHub repository's issues, pull requests, files, releases and workflows.",
  keywords: ['git', 'issue', 'pull request', 'commit', 'release', 'repository', 'review'],
  icon: 'GitPullRequest',
  order: 110,
  accepts: ['github'],
  subject: 'repository',
  operations: {
    create_issue: {
      label: 'Create an issue',
      effect: 'write',
      gives: '{number, title, body, state, html_url, user, labels, assignees, …}.',
      uses: [...ISSUE, 'title'],
    },
    get_issue: {
      label: 'Get an issue',
      effect: 'read',
      gives: '{number, title, body, state, html_url, user, labels, assignees, …}.',
      uses: ['repository', 'number'],
    },
    update_issue: {
      label: 'Change an issue',
      effect: 'write',
      gives: '{number, title, body, state, html_url, user, labels, assignees, …}.',
      uses: [...ISSUE, 'number', 'newTitle', 'newState'],
    },
    comment: {
      label: 'Comment on an issue',
      effect: 'write',
      gives: '{id, body, html_url, user, …}.',
      uses: ['repository', 'number', 'comment'],
    },
    list_issues: {
      label: 'List issues',
      effect: 'read',
      gives: 'An item for each issue: {number, title, body, state, html_url, user, labels, assignees, …}.',
      uses: [...LIST, 'state', 'withPulls'],
    },
    list_pulls: {
      label: 'List pull requests',
      effect: 'read',
      gives: 'An item for each pull request: {number, title, state, html_url, user, head, base, …}.',
      uses: [...LIST, 'state'],
    },
    review: {
      label: 'Review a pull request',
      effect: 'write',
      gives: '{id, state, body, html_url, …}.',
      uses: ['repository', 'number', 'verdict', 'body', 'extra'],
    },
    get_file: {
      label: 'Get a file',
      effect: 'read',
      gives: '{name, path, sha, size, content, encoding, …}. Read as a file, the input item with that file.',
      uses: ['repository', 'path', 'branch', 'readAs', 'into'],
    },
    list_files: {
      label: "List a folder's files",
      effect: 'read',
      gives: 'An item for each file or folder: {name, path, sha, size, type, …}.',
      uses: ['repository', 'folder', 'branch'],
    },
    create_file: {
      label: 'Create a file',
      effect: 'write',
      gives: '{content: {path, sha, html_url, …}, commit: {sha, …}}.',
      uses: [...COMMIT, ...CONTENT],
    },
    update_file: {
      label: 'Change a file',
      effect: 'write',
      gives: '{content: {path, sha, html_url, …}, commit: {sha, …}}.',
      uses: [...COMMIT, ...CONTENT],
    },
    delete_file: {
      label: 'Delete a file',
      effect: 'write',
      gives: '{content: null, commit: {sha, …}}.',
      uses: COMMIT,
    },
    list_releases: {
      label: 'List releases',
      effect: 'read',
      gives: 'An item for each release: {id, tag_name, name, body, html_url, published_at, …}.',
      uses: ['repository', 'limit', 'atLimit'],
    },
    create_release: {
      label: 'Create a release',
      effect: 'write',
      gives: '{id, tag_name, name, body, html_url, published_at, …}.',
      uses: ['repository', 'tag', 'body', 'extra'],
    },
    get_repository: {
      label: 'Get a repository',
      effect: 'read',
      gives: '{full_name, description, default_branch, stargazers_count, html_url, …}.',
      uses: ['repository'],
    },
    run_workflow: {
      label: 'Start an Actions workflow',
      effect: 'write',
      gives: "GitHub's answer, which may be an empty item.",
      uses: ['repository', 'workflow', 'ref', 'extra'],
    },
  },
  fields: {
    repository: {
      kind: 'text',
      label: 'Repository',
      refuses: 'missing',
      required: true,
      placeholder: 'owner/name',
      lookup: { name: 'repositories' },
    },
    number: {
      kind: 'text',
      label: 'Number',
      refuses: 'missing',
      required: true,
      help: 'Of the issue or the pull request.',
    },
    title: { kind: 'text', label: 'Title', required: true },
    newTitle: { kind: 'text', label: 'New title', help: 'What is left empty here stays as it is.' },
    tag: { kind: 'text', label: 'Tag', refuses: 'missing', required: true, placeholder: 'v1.0.0' },
    verdict: {
      kind: 'select',
      label: 'Verdict',
      options: { COMMENT: 'Comment', APPROVE: 'Approve', REQUEST_CHANGES: 'Request changes' },
    },
    body: { kind: 'text', label: 'Text', multiline: true },
    comment: { kind: 'text', label: 'Comment', required: true, multiline: true },
    labels: {
      kind: 'text',
      label: 'Labels',
      help: 'With commas between them. They replace those that it has.',
    },
    assignees: { kind: 'text', label: 'Assignees', help: 'User names, with commas between them.' },
    newState: {
      kind: 'select',
      label: 'State',
      options: { keep: 'As it is', open: 'Open', closed: 'Closed' },
    },
    state: { kind: 'select', label: 'State', options: { open: 'Open', closed: 'Closed', all: 'Any' } },
    withPulls: { kind: 'boolean', label: 'Include pull requests' },
    path: { kind: 'text', label: 'Path', refuses: 'missing', required: true, placeholder: 'docs/README.md' },
    folder: { kind: 'text', label: 'Folder', refuses: 'missing', help: 'Leave it empty for the top.' },
    branch: {
      kind: 'text',
      label: 'Branch',
      refuses: 'missing',
      help: 'Leave it empty for the default branch.',
    },
    source: { ...sourceFields.source, label: 'Take the content from' },
    content: { kind: 'text', label: 'Content', multiline: true, showWhen: { source: ['text'] } },
    mayBeBase64: {
      kind: 'boolean',
      minor: true,
      label: 'Decode text that looks like Base64',
      showWhen: { source: ['text'] },
    },
    file: sourceFields.file,
    message: { kind: 'text', label: 'Commit message', required: true },
    readAs: {
      kind: 'select',
      label: 'Give the content as',
      options: { text: 'Text', base64: 'Base64', file: 'A file of the item' },
    },
    into: {
      kind: 'text',
      label: 'Keep the file as',
      required: true,
      default: 'data',
      showWhen: { readAs: ['file'] },
    },
    workflow: {
      kind: 'text',
      label: 'Workflow',
      refuses: 'missing',
      required: true,
      placeholder: 'deploy.yml',
      help: 'Its file name or ID.',
    },
    ref: { kind: 'text', label: 'Branch or tag', refuses: 'missing', required: true, default: 'main' },
    limit: limitField,
    atLimit: atLimitField,
    extra: extraField('{ "milestone": 3 }'),
  },
});

export default githubNode;

export type GithubParams = ValuesOf<typeof githubNode.fields>;
