import type { ReactNode } from 'react';
import { Avatar } from '@/components/ui/avatar';

interface PersonRowProps {
  name: string;
  badge?: ReactNode;
  detail: ReactNode;
  children: ReactNode;
}

export function PersonRow({ name, badge, detail, children }: PersonRowProps): ReactNode {
  return (
    <li className="flex items-center gap-3 px-4 py-2.5">
      <Avatar name={name} />
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-2 font-medium">
          <span className="truncate">{name}</span>
          {badge}
        </p>
        <p className="truncate text-faint text-xs">{detail}</p>
      </div>
      {children}
    </li>
  );
}
