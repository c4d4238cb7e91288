/** Raise it in a release that reads some file differently. Facts that record none are of version 1. */
export const READER_VERSION = 2;
