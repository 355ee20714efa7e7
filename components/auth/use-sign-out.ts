import { useNavigation } from '@/components/ui/navigation';
import { queryClient } from '@/graphql/client';
import { signOut } from '@/lib/auth/client';
import type { Intent } from '@/lib/browser/intent';

export function useSignOut(): (intent: Intent) => Promise<void> {
  const { confirmLeave, leave } = useNavigation();
  return async (intent) => {
    await confirmLeave(intent);
    await signOut(intent);
    await leave('/sign-in');
    // Only the sign-in page's own queries are still active.
    queryClient.removeQueries({ type: 'inactive' });
  };
}
