import { AppError } from '../platform/errors.ts';
import { DEFAULT_PROGRAM, type Policy, type Program } from '../underwriting/policy.ts';
import { programsOf } from '../underwriting/programs.ts';

export function getProgram(policy: Policy, name = DEFAULT_PROGRAM): Program {
  const programs = programsOf(policy);
  const program = programs.find((each) => each.name === name);
  if (program) return program;
  const names = programs.map((each) => each.name).join(', ');
  throw new AppError('invalid_input', `There is no program ${name}. The programs are: ${names}.`);
}
