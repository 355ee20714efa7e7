// Written by `npm run generate`, from each folder's definition.ts.
import manualTriggerFolder from '@/lib/nodes/manual-trigger/definition';
import webhookFolder from '@/lib/nodes/webhook/definition';
import scheduleFolder from '@/lib/nodes/schedule/definition';
import rssTriggerFolder from '@/lib/nodes/rss-trigger/definition';
import failureTriggerFolder from '@/lib/nodes/failure-trigger/definition';
import workflowTriggerFolder from '@/lib/nodes/workflow-trigger/definition';
import mcpTriggerFolder from '@/lib/nodes/mcp-trigger/definition';
import httpRequestFolder from '@/lib/nodes/http-request/definition';
import respondFolder from '@/lib/nodes/respond/definition';
import rssReadFolder from '@/lib/nodes/rss-read/definition';
import slackFolder from '@/lib/connectors/slack/definition';
import telegramFolder from '@/lib/connectors/telegram/definition';
import googleSheetsFolder from '@/lib/connectors/google-sheets/definition';
import githubFolder from '@/lib/connectors/github/definition';
import postgresFolder from '@/lib/connectors/postgres/definition';
import sendEmailFolder from '@/lib/connectors/send-email/definition';
import setFolder from '@/lib/nodes/set/definition';
import ifFolder from '@/lib/nodes/if/definition';
import codeFolder from '@/lib/nodes/code/definition';
import mergeFolder from '@/lib/nodes/merge/definition';
import loopFolder from '@/lib/nodes/loop/definition';
import waitFolder from '@/lib/nodes/wait/definition';
import switchFolder from '@/lib/nodes/switch/definition';
import filterFolder from '@/lib/nodes/filter/definition';
import splitOutFolder from '@/lib/nodes/split-out/definition';
import aggregateFolder from '@/lib/nodes/aggregate/definition';
import sortFolder from '@/lib/nodes/sort/definition';
import limitFolder from '@/lib/nodes/limit/definition';
import removeDuplicatesFolder from '@/lib/nodes/remove-duplicates/definition';
import summarizeFolder from '@/lib/nodes/summarize/definition';
import dateTimeFolder from '@/lib/nodes/date-time/definition';
import cryptoFolder from '@/lib/nodes/crypto/definition';
import csvFolder from '@/lib/nodes/csv/definition';
import fileFolder from '@/lib/nodes/file/definition';
import xmlFolder from '@/lib/nodes/xml/definition';
import htmlExtractFolder from '@/lib/nodes/html-extract/definition';
import markdownFolder from '@/lib/nodes/markdown/definition';
import stopAndErrorFolder from '@/lib/nodes/stop-and-error/definition';
import noOpFolder from '@/lib/nodes/no-op/definition';
import approvalFolder from '@/lib/nodes/approval/definition';
import callWorkflowFolder from '@/lib/nodes/call-workflow/definition';
import aiPromptFolder from '@/lib/nodes/ai-prompt/definition';
import aiClassifyFolder from '@/lib/nodes/ai-classify/definition';
import aiExtractFolder from '@/lib/nodes/ai-extract/definition';
import aiAgentFolder from '@/lib/nodes/ai-agent/definition';
import appTriggerFolder from '@/lib/nodes/app-trigger/definition';
import appActionFolder from '@/lib/nodes/app-action/definition';
import appToolFolder from '@/lib/nodes/app-tool/definition';
import appOutputFolder from '@/lib/nodes/app-output/definition';
import appInputFolder from '@/lib/nodes/app-input/definition';
import appResultFolder from '@/lib/nodes/app-result/definition';
import placeholderFolder from '@/lib/nodes/placeholder/definition';
import stickyNoteFolder from '@/lib/nodes/sticky-note/definition';

export const definitions = [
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
  approvalFolder,
  callWorkflowFolder,
  aiPromptFolder,
  aiClassifyFolder,
  aiExtractFolder,
  aiAgentFolder,
  appTriggerFolder,
  appActionFolder,
  appToolFolder,
  appOutputFolder,
  appInputFolder,
  appResultFolder,
  placeholderFolder,
  stickyNoteFolder,
] as const;
