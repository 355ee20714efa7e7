import type { ReactNode } from 'react';

/** A line that a search found, with what was looked for marked. */
export function Excerpt({ text, wanted }: { text: string; wanted: string }): ReactNode {
  const phrase = wanted.trim();
  const at = text.toLowerCase().indexOf(phrase.toLowerCase());
  if (at < 0) return <span className="font-mono">{text}</span>;
  return (
    <span className="font-mono">
      {text.slice(0, at)}
      <mark className="rounded-xs bg-accent-soft font-semibold text-ink">
        {text.slice(at, at + phrase.length)}
      </mark>
      {text.slice(at + phrase.length)}
    </span>
  );
}
