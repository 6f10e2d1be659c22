export { maxScoreOf, membersToGrade, type Score, scoreTests } from './score.ts';
export { settlePoints } from './settle.ts';
export { type SkipTracker, trackSkips } from './skips.ts';
export { gradedGroupsOf } from './tree.ts';
