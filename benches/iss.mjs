// Times the Interactive Sudoku Solver for benches/variants.rs. The argument is the path of its source.
//
// Each line of input is JSON: `puzzle` in its notation, `seconds` as a limit, and `layout` if it is an
// empty jigsaw, for which the solver has a method of its own. Each line of output is the status and
// the seconds from text to answer.

import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const runner = pathToFileURL(`${process.argv[2]}/tools/lib/puzzle_runner.js`);
const { buildSolver } = await import(runner);

class Timeout extends Error {}

function status({ puzzle, seconds, layout }, start) {
  const { internal } = buildSolver(puzzle);
  // It is called after every 2^12 steps of the search.
  internal.setProgressCallback(() => {
    if (performance.now() - start > 1000 * seconds) throw new Timeout();
  }, 12);
  try {
    if (layout) return internal.validateLayout() ? 'multiple' : 'none';
    let count = 0;
    internal.run({ maxSolutions: 2 }, () => { count += 1; });
    return ['none', 'unique', 'multiple'][count];
  } catch (error) {
    if (error instanceof Timeout) return 'unknown';
    throw error;
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const start = performance.now();
  console.log(status(request, start), (performance.now() - start) / 1000);
}
