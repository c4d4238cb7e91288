import { readdir } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { environmentConnection, idOf } from '../src/platform/models/connections.ts';
import { packagePath } from '../src/platform/package-path.ts';
import { openChat } from '../tests/support/model.ts';
import { sample } from '../tests/support/samples.ts';
import { startTestServer } from '../tests/support/server.ts';
import { ANSWER_FORMAT, isRight, questionsAbout } from './questions.ts';

interface Result {
  right: boolean;
  rounds: number;
  tokens: number;
  cost: number | null;
}

const MODEL_VARIABLES = /^UNDERWRIGHT_MODEL|_API_KEY$/;

const { values: options } = parseArgs({
  options: { book: { type: 'string' }, first: { type: 'string' }, verbose: { type: 'boolean' } },
});

/** Each question gets a chat of its own, on a real server in an empty installation. */
async function evaluate(): Promise<Result[]> {
  const variables = Object.entries(process.env).filter(
    ([name]) => MODEL_VARIABLES.test(name) && name !== 'UNDERWRIGHT_API_KEY',
  );
  const server = await startTestServer(Object.fromEntries(variables));
  const results: Result[] = [];
  try {
    for (const name of options.book ? [options.book] : await readdir(packagePath('samples'))) {
      const { files, truth } = sample(name);
      const book_id = await server.api.bookOf(files, name);
      for (const question of questionsAbout(truth).slice(0, Number(options.first ?? Infinity))) {
        const chat = await openChat(server.api, { book_id });
        const { text, rounds, usage, ending, tools } = await chat.say(`${question.text} ${ANSWER_FORMAT}`);
        if (ending.reason === 'failed') throw new Error(ending.message);
        const right = isRight(text, question);
        results.push({ right, rounds, tokens: usage.input_tokens + usage.output_tokens, cost: usage.cost });
        console.log(`${right ? 'right' : 'WRONG'}  ${name}: ${question.text}`);
        if (!right)
          console.log(
            `       expected ${question.answer}; it ended: ${JSON.stringify(ending.message ?? text.slice(-100))}`,
          );
        if (options.verbose) console.log(JSON.stringify({ tools, text }, null, 2));
        await server.api.delete(chat.path);
      }
    }
    return results;
  } finally {
    await server.close();
  }
}

function report(model: string, results: Result[]): void {
  const sum = (valueIn: (result: Result) => number): number => results.reduce((all, each) => all + valueIn(each), 0);
  const right = sum((result) => Number(result.right));
  const count = results.length;
  console.log(`\n${model}: ${right} of ${count} right (${((100 * right) / count).toFixed(1)}%)`);
  console.log(
    `A question took ${(sum(({ rounds }) => rounds) / count).toFixed(1)} rounds and ${Math.round(sum(({ tokens }) => tokens) / count)} tokens on average.`,
  );
  if (results.some(({ cost }) => cost !== null))
    console.log(`The run cost $${sum(({ cost }) => cost ?? 0).toFixed(2)}.`);
}

try {
  const connection = environmentConnection(process.env);
  if (!connection) throw new Error('Set UNDERWRIGHT_MODEL and its key to the model that you want to measure.');
  report(idOf(connection), await evaluate());
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
