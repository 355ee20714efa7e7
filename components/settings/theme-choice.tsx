import { useTheme } from 'next-themes';
import type { ReactNode } from 'react';
import { THEMES } from '@/components/shell/themes';
import { SAFE } from '@/webmcp/gate/control-policy';

export function ThemeChoice(): ReactNode {
  const { theme, setTheme } = useTheme();
  return (
    <fieldset aria-label="Theme" className="grid max-w-md grid-cols-3 gap-2">
      {THEMES.map(({ value, label, icon: Icon }) => (
        <button
          key={value}
          type="button"
          {...SAFE}
          aria-pressed={theme === value}
          onClick={() => setTheme(value)}
          className="flex cursor-pointer flex-col items-center gap-1.5 rounded-lg border border-line-strong py-3 font-medium text-muted shadow-xs hover:bg-subtle aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
        >
          <Icon aria-hidden className="size-4" />
          {label}
        </button>
      ))}
    </fieldset>
  );
}
