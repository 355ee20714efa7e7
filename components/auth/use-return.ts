import { useSearchParams } from 'next/navigation';
import { useNavigation } from '@/components/ui/navigation';
import { queryClient } from '@/graphql/client';
import { returnPath } from './return-path';

/** The page that the visitor wanted, and the way there once they are signed in. */
export function useReturn(): { wanted: string; enter(): Promise<void> } {
  const wanted = returnPath(useSearchParams().get('next'));
  const { leave } = useNavigation();
  return {
    wanted,
    enter() {
      // What was loaded before, refusals included, was for someone else.
      queryClient.removeQueries({ type: 'inactive' });
      return leave(wanted);
    },
  };
}
