// Stryker has no sampling. It is given the place of each chosen mutant, and this checker sets aside the others there.

export function keyOf({ fileName, location: { start, end }, replacement }) {
  return `${fileName.slice(fileName.lastIndexOf('/src/') + 1)} ${start.line}:${start.column} ${end.line}:${end.column} ${replacement}`;
}

const verdict = (isChosen) =>
  isChosen ? { status: 'passed' } : { status: 'compileError', reason: 'Not in the sample' };

const sampleChecker = ({ sample }) => ({
  async init() {},
  check: async (mutants) => Object.fromEntries(mutants.map((each) => [each.id, verdict(sample.includes(keyOf(each)))])),
});
sampleChecker.inject = ['options'];

export const strykerPlugins = [{ kind: 'Checker', name: 'sample', factory: sampleChecker }];
