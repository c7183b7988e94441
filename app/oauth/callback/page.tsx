import type { ReactElement } from 'react';
import { SignInReturn } from '@/components/authorization/sign-in-return';

export default function Page(): ReactElement {
  return <SignInReturn />;
}
