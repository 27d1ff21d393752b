import type { Analysis } from '../engine/analysis';
import type { Density } from '../engine/joint/density';
import * as definitions from './definitions';

/** Each analysis under its name, with its own types. */
export type Definitions = typeof definitions;

const byPlace = (a: Analysis, b: Analysis): number => a.place - b.place;

/** The analyses as the command and the library offer them. */
export const COMMANDS = (Object.values(definitions) as unknown as Analysis[]).sort(byPlace);

/** As the explorer and projects have them: each kind of a command's result is an analysis of its own. */
export const ANALYSES = COMMANDS.flatMap((command) => [command, ...(command.otherKinds ?? [])]).sort(byPlace);

/** The analyses that make a result of their own. */
export const METHODS = ANALYSES.filter(({ needs }) => !needs);

export const TASKS = COMMANDS.flatMap(({ tasks }) => tasks);

export function analysisNamed(name: string): Analysis | undefined {
  return ANALYSES.find((analysis) => analysis.name === name);
}

export function commandNamed(name: string): Analysis | undefined {
  return COMMANDS.find((command) => command.name === name);
}

/** The command that makes this analysis's result. */
export function commandOf(analysis: Analysis): Analysis {
  return commandNamed(analysis.command ?? analysis.name) ?? analysis;
}

/** The analysis that tells a locus's variants apart best, on such genotypes. */
export function suitedTo(density: Density): Analysis | undefined {
  return ANALYSES.find(({ suits }) => suits?.genotypes === density);
}

/** Why an analysis may mislead on such genotypes, if it may. */
export function caveatOn({ suits }: Analysis, density: Density): string | undefined {
  return suits?.genotypes === density ? undefined : suits?.caveat;
}
