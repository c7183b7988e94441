import { at, type Json } from '@/lib/json/value';

// What the Skills extension adds to the protocol. lib/skills/ reads and judges the skills themselves.

export const SKILLS_EXTENSION = 'io.modelcontextprotocol/skills';
export const SKILLS_CAPABILITY = ['extensions', SKILLS_EXTENSION];
export const GET_SKILL = 'skills/get';
export const READ_DIRECTORY = 'resources/directory/read';
export const DIRECTORY_TYPE = 'inode/directory';

export function declaresDirectoryRead(capabilities: Json | undefined): boolean {
  return at(capabilities, ...SKILLS_CAPABILITY, 'directoryRead') === true;
}
