import { analyzeFile } from './analyze.ts';

// A process of its own, so that the peak is this file's alone. Prints kilobytes.
await analyzeFile(process.argv[2] ?? '');
console.log(process.resourceUsage().maxRSS);
