// Written by `npm run generate`, from each folder's n8n.ts.
import manualTriggerFolder from '@/lib/nodes/manual-trigger/n8n';
import webhookFolder from '@/lib/nodes/webhook/n8n';
import scheduleFolder from '@/lib/nodes/schedule/n8n';
import rssTriggerFolder from '@/lib/nodes/rss-trigger/n8n';
import failureTriggerFolder from '@/lib/nodes/failure-trigger/n8n';
import workflowTriggerFolder from '@/lib/nodes/workflow-trigger/n8n';
import mcpTriggerFolder from '@/lib/nodes/mcp-trigger/n8n';
import httpRequestFolder from '@/lib/nodes/http-request/n8n';
import respondFolder from '@/lib/nodes/respond/n8n';
import rssReadFolder from '@/lib/nodes/rss-read/n8n';
import slackFolder from '@/lib/connectors/slack/n8n';
import telegramFolder from '@/lib/connectors/telegram/n8n';
import googleSheetsFolder from '@/lib/connectors/google-sheets/n8n';
import githubFolder from '@/lib/connectors/github/n8n';
import postgresFolder from '@/lib/connectors/postgres/n8n';
import sendEmailFolder from '@/lib/connectors/send-email/n8n';
import setFolder from '@/lib/nodes/set/n8n';
import ifFolder from '@/lib/nodes/if/n8n';
import codeFolder from '@/lib/nodes/code/n8n';
import mergeFolder from '@/lib/nodes/merge/n8n';
import loopFolder from '@/lib/nodes/loop/n8n';
import waitFolder from '@/lib/nodes/wait/n8n';
import switchFolder from '@/lib/nodes/switch/n8n';
import filterFolder from '@/lib/nodes/filter/n8n';
import splitOutFolder from '@/lib/nodes/split-out/n8n';
import aggregateFolder from '@/lib/nodes/aggregate/n8n';
import sortFolder from '@/lib/nodes/sort/n8n';
import limitFolder from '@/lib/nodes/limit/n8n';
import removeDuplicatesFolder from '@/lib/nodes/remove-duplicates/n8n';
import summarizeFolder from '@/lib/nodes/summarize/n8n';
import dateTimeFolder from '@/lib/nodes/date-time/n8n';
import cryptoFolder from '@/lib/nodes/crypto/n8n';
import csvFolder from '@/lib/nodes/csv/n8n';
import fileFolder from '@/lib/nodes/file/n8n';
import xmlFolder from '@/lib/nodes/xml/n8n';
import htmlExtractFolder from '@/lib/nodes/html-extract/n8n';
import markdownFolder from '@/lib/nodes/markdown/n8n';
import stopAndErrorFolder from '@/lib/nodes/stop-and-error/n8n';
import noOpFolder from '@/lib/nodes/no-op/n8n';
import callWorkflowFolder from '@/lib/nodes/call-workflow/n8n';
import aiPromptFolder from '@/lib/nodes/ai-prompt/n8n';
import aiClassifyFolder from '@/lib/nodes/ai-classify/n8n';
import aiExtractFolder from '@/lib/nodes/ai-extract/n8n';
import aiAgentFolder from '@/lib/nodes/ai-agent/n8n';
import stickyNoteFolder from '@/lib/nodes/sticky-note/n8n';

export const n8nMappers = [
  manualTriggerFolder,
  webhookFolder,
  scheduleFolder,
  rssTriggerFolder,
  failureTriggerFolder,
  workflowTriggerFolder,
  mcpTriggerFolder,
  httpRequestFolder,
  respondFolder,
  rssReadFolder,
  slackFolder,
  telegramFolder,
  googleSheetsFolder,
  githubFolder,
  postgresFolder,
  sendEmailFolder,
  setFolder,
  ifFolder,
  codeFolder,
  mergeFolder,
  loopFolder,
  waitFolder,
  switchFolder,
  filterFolder,
  splitOutFolder,
  aggregateFolder,
  sortFolder,
  limitFolder,
  removeDuplicatesFolder,
  summarizeFolder,
  dateTimeFolder,
  cryptoFolder,
  csvFolder,
  fileFolder,
  xmlFolder,
  htmlExtractFolder,
  markdownFolder,
  stopAndErrorFolder,
  noOpFolder,
  callWorkflowFolder,
  aiPromptFolder,
  aiClassifyFolder,
  aiExtractFolder,
  aiAgentFolder,
  stickyNoteFolder,
] as const;
