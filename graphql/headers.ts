/** The workspace that a request is about. Without it, the one that the person opened last. */
export const WORKSPACE_HEADER = 'x-flowgrid-workspace';

/** Who acts in the person's name: `PERSON`, `BROWSER_AGENT` or `ASSISTANT`. A label, never a permission. */
export const CHANNEL_HEADER = 'x-flowgrid-channel';
