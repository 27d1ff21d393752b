import { controlFileOf, simulationTables, type Simulation } from './simulation';
import { tsvOf } from '../formats/writing/table';

/** The text of each file that `alteqtl simulate` writes, by its name. */
export function simulatedTexts(simulation: Simulation): [name: string, text: Iterable<string>][] {
  const control = controlFileOf(simulation);
  return [
    ...(control ? [['cross.json', [control]] satisfies [string, string[]]] : []),
    ...simulationTables(simulation).map((table): [string, Iterable<string>] => [`${table.name}.tsv`, tsvOf(table)]),
  ];
}

/** The same as files, by their names without the extension. They go through the same readers as the user's own. */
export function simulatedFiles(simulation: Simulation): Record<string, File> {
  return Object.fromEntries(
    simulatedTexts(simulation).map(([name, text]) => [name.split('.')[0], new File([...text], name)]),
  );
}
