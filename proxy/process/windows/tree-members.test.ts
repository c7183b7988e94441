import { expect, test } from 'vitest';
import { TreeMembers } from './tree-members';

const listed = (parentPid: number, pid: number, second: number) => ({
  parentPid,
  pid,
  createdAt: second * 1000,
});

/** The root 4 is a wrapper, and 8 is the server. */
function started() {
  const members = new TreeMembers(4, 10_100);
  members.addFrom([listed(8, 12, 11), listed(1, 4, 10), listed(4, 8, 10.05), listed(1, 16, 11)]);
  return members;
}

test('descendants are found at any depth, in any order, and once', () => {
  const members = started();
  members.addFrom([listed(4, 8, 10.05), listed(8, 12, 11)]);
  expect(members.running).toEqual([4, 8, 12]);
});

test('after a crash, a child is found through parents that have gone', () => {
  const members = started();
  for (const pid of [4, 8]) members.markGone(pid, 20_000);
  members.addFrom([listed(8, 12, 11), listed(8, 20, 19), listed(20, 24, 21)]);
  expect(members.running).toEqual([12, 20, 24]);
});

test("the child of an earlier owner of a member's id is left alone", () => {
  const members = started();
  members.addFrom([listed(4, 20, 9), listed(8, 24, 1), listed(24, 28, 15)]);
  expect(members.running).toEqual([4, 8, 12]);
});

test("a program that has taken a member's id is left alone, and so are its children", () => {
  const members = started();
  members.addFrom([listed(1, 12, 15), listed(12, 20, 16), listed(12, 24, 14)]);
  expect(members.running).toEqual([4, 8, 24]);
});

test('so is a child whose parent took that id and has gone again', () => {
  const members = started();
  members.markGone(12, 14_000);
  members.addFrom([listed(12, 20, 16)]);
  expect(members.running).toEqual([4, 8]);
});

test("a member's id may pass to a new member", () => {
  const members = started();
  members.markGone(12, 14_000);
  members.addFrom([listed(8, 12, 15), listed(12, 20, 16)]);
  expect(members.running).toEqual([4, 8, 12, 20]);
});
