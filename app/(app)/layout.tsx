export { SignedIn as default } from '@/components/shell/signed-in';
