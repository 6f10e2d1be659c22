import { InputError } from '../support/errors.ts';
import { displayPath } from '../support/paths.ts';
import { findEntry, listFolder } from './files.ts';
import type { Format } from './format.ts';

/** Others' formats, in the order in which they are tried. What none of them recognises is a plain folder. */
export const formats: readonly Format[] = [
  {
    recognise: (entries) => findEntry(entries, 'task.yaml', 'task.yaml.orig', 'task.toml') !== undefined,
    load: async (pack) => {
      throw new InputError(
        displayPath(pack.folder),
        'is a CMS task, and CMS tasks are not supported',
        'Copy its tests to a folder of their own, and state the limits, groups and checker in a grader.yaml there.',
      );
    },
  },
];
