#!/usr/bin/env node
import { Command, Option } from 'commander';
import { DOCUMENT_KINDS } from '../documents/facts/document-kinds.ts';
import { AppError, codeOf, isDiskFull } from '../platform/errors.ts';
import { packageVersion } from '../platform/package-path.ts';

const KINDS = DOCUMENT_KINDS.filter((kind) => kind !== 'email');

// Each command loads its own code, so that `analyze` does not wait for the server's.
const program = new Command('underwright')
  .description('Turns bank statements into a ledger that adds up and the figures a lender needs.')
  .version(packageVersion())
  .showHelpAfterError('Add --help to see how it is used.');

program
  .command('serve')
  .description('run the web app and the API')
  .option('--with-worker', 'with REDIS_URL set, also do a worker’s jobs in this process')
  .action(async (options) => (await import('./serve.ts')).serve(options));

program
  .command('worker')
  .description('read documents, run chats and deliver events for the web nodes (needs REDIS_URL)')
  .action(async () => (await import('./serve.ts')).worker());

program
  .command('analyze')
  .description('read files into a Book; needs no server, model or sandbox')
  .argument('<file...>', 'statements, exports, tax returns, credit reports or ZIPs of them')
  .option('--json', 'print the Book’s data')
  .option('--xlsx <out>', 'write the workbook')
  .option('--explain', 'say on stderr why each page was read as it was')
  .option('--password <text>', 'for locked PDFs')
  .addOption(
    new Option('--date-order <order>', 'for files whose dates could be either').choices(['day_first', 'month_first']),
  )
  .addOption(new Option('--kind <kind>', 'override the detected kind of the files').choices(KINDS))
  .action(async (files, options) => (await import('./analyze.ts')).analyze(files, options));

program
  .command('ask')
  .description('ask the agent one question about some files')
  .argument('[file...]')
  .requiredOption('--question <text>')
  .option('--out <dir>', 'where charts and other files land (default: the current folder)')
  .action(async (files, options) => (await import('./ask.ts')).ask(files, options));

program
  .command('doctor')
  .description('check this machine and the configuration, and say what is missing')
  .action(async () => (await import('./doctor.ts')).doctor());

program
  .command('backup')
  .description('copy the database, the files and the secret; the server may be running')
  .argument('<dir>', 'a new folder')
  .action(async (folder) => (await import('./maintenance.ts')).backupCommand(folder));

program
  .command('restore')
  .description('fill an empty installation from a backup')
  .argument('<dir>', 'the backup’s folder')
  .action(async (folder) => (await import('./maintenance.ts')).restoreCommand(folder));

program
  .command('reset-password')
  .description('give someone a new password, print it, and sign them out everywhere')
  .argument('<email>')
  .action(async (email) => (await import('./maintenance.ts')).resetPasswordCommand(email));

// As when the output is piped to `head`.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  if (isDiskFull(error)) console.error('The disk is full. Free some space and try again.');
  else console.error(error instanceof AppError ? error.message : error);
  process.exitCode = 1;
}
