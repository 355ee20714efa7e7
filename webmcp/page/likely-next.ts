/** Spread it on a control that an agent is likely to want next, or on what holds a few. Results then give their refs. */
export const LIKELY_NEXT = { 'data-likely-next': '' };
