// `[[scorer.overrides]]` and `[[validator.overrides]]`: other settings for some of the cases.
import * as path from 'node:path';
import { inContext, UserError } from '../../../common/errors/user-error.ts';
import type { ProblemRules, Validation } from '../../../model/problem/rules.ts';
import { isInteractiveScorer, type ScorerSpec } from '../../../model/problem/tool-spec.ts';
import { isBuiltIn } from '../../../scorer/kinds.ts';
import type { ToolHome } from '../../programs/tools/describe.ts';
import type { ProblemConfig, ValidatorConfig } from './schema.ts';
import { describeScorer, describeValidator } from './scorer.ts';

/** Commands plan by the problem's own scorer, so an override must not differ from it in what they rely on. */
function checkInterchangeable(usual: ScorerSpec, other: ScorerSpec): void {
  const whole = [usual, other].find(({ kind }) => kind === 'module' || isBuiltIn(kind));
  if (whole) throw new UserError('config', `the kind "${whole.kind}" judges all cases alike`);
  if (isInteractiveScorer(usual) !== isInteractiveScorer(other))
    throw new UserError('config', 'either all cases are interactive or none is');
}

/** Describes `[scorer]` and its overrides. An override inherits the scorer's keys unless it names a `kind`. */
export function describeScorers(
  { scorer, objective, solutions = {} }: ProblemConfig,
  home: ToolHome,
): ScorerSpec {
  const { overrides = [], ...config } = scorer ?? {};
  const declared = Object.values(solutions).flatMap(({ verdicts = [] }) =>
    verdicts.flatMap(({ message }) => message ?? []),
  );
  if (declared.length > 0) {
    if (config.kind !== 'kattis')
      throw new UserError('config', 'a solution declares a `message`, which only the kind "kattis" writes');
    config.messages = [...new Set([...(config.messages ?? []), ...declared])].toSorted();
  }
  const isScored = objective !== undefined;
  const usual = describeScorer(config, home, isScored);
  if (overrides.length === 0) return usual;
  return {
    ...usual,
    overrides: overrides.map(({ cases, ...own }, index) =>
      inContext(`overrides.${index}`, () => {
        const other = describeScorer(own.kind ? own : { ...config, ...own }, home, isScored);
        checkInterchangeable(usual, other);
        return { cases, scorer: other };
      }),
    ),
  };
}

type ValidatorProgram = Pick<ValidatorConfig, 'source' | 'command'>;

/** A validator's source, or the script in its command. */
export function validatorFile({ source, command = [] }: ValidatorProgram): string {
  return source ?? command.find((word) => word.includes('/')) ?? command[0] ?? '';
}

/** The file name by which messages call a validator when a problem has several. */
export function validatorName(config: ValidatorProgram): string {
  return path.basename(validatorFile(config));
}

function describeValidation(
  { overrides, ...config }: ValidatorConfig,
  home: ToolHome,
  isAlone: boolean,
): Validation {
  const name = isAlone ? 'validator' : `validator ${validatorName(config)}`;
  return {
    validator: describeValidator(config, home, name),
    validatorOverrides: overrides?.map(({ cases, args }, index) => ({
      cases,
      validator: inContext(`overrides.${index}`, () => describeValidator({ ...config, args }, home, name)),
    })),
  };
}

export function describeValidators(
  { validator }: ProblemConfig,
  home: ToolHome,
): Validation & Pick<ProblemRules, 'furtherValidators'> {
  const { also, ...config } = validator ?? {};
  return {
    ...describeValidation(config, home, !also),
    furtherValidators: also?.map((own, index) =>
      inContext(`also.${index}`, () => describeValidation(own, home, false)),
    ),
  };
}
