// A run keeps a bounded number of single tests, however many are real. Its floor rises as stronger ones come.
import { InputError } from '../../base/input-error';
import { thousands } from '../../base/words';
import { joinColumns, takeRows } from '../../numerics/matrices/columns';
import { indicesWhere } from '../../numerics/arrays/indices';
import { joinNumbers } from '../../numerics/arrays/numbers';
import { lodOf, TEST_FIELDS, type SingleTests as Tests } from './tests';

export const MOST_KEPT = 20_000_000;
/** The floor is raised each time that this share of the limit has come in. */
const SLACK = 0.1;

export interface Bound {
  /** How many tests are kept for their p. */
  most: number;
  /** Whether a test that was asked for, or has `leastLod`, goes with the rest when it is below the floor. */
  isStrict: boolean;
  leastLod: number;
}

/** Tests with a −log10 p up to `logP` are let go. */
export interface Floor extends Bound {
  logP: number;
}

export const NO_FLOOR: Floor = { most: Infinity, isStrict: false, leastLod: Infinity, logP: -Infinity };

export function isWanted(tests: Tests, row: number, leastLod: number): boolean {
  return tests.asked[row] === 1 || (leastLod < Infinity && lodOf(tests.rSquared[row], tests.samples[row]) >= leastLod);
}

export function isAbove(tests: Tests, row: number, { logP, isStrict, leastLod }: Floor): boolean {
  return tests.logP[row] > logP || (!isStrict && isWanted(tests, row, leastLod));
}

function above(tests: Tests, floor: Floor): Tests {
  const rows = indicesWhere(tests.gene.length, (row) => isAbove(tests, row, floor));
  return rows.length === tests.gene.length ? tests : takeRows(tests, rows);
}

/** The −log10 p of the first test past the `most` strongest, among those from `leastLogP` up; or −∞. */
export function floorOf(parts: Tests[], most: number, leastLogP: number): number {
  if (parts.reduce((total, { logP }) => total + logP.length, 0) <= most) return -Infinity;
  const logP = joinNumbers(parts.map((part) => part.logP));
  const next = (parts.length > 1 ? logP.sort() : logP.toSorted())[logP.length - most - 1];
  return next >= leastLogP ? next : -Infinity;
}

/** What is left in the end does not depend on the order in which the parts came. */
export class Strongest {
  floor: Floor;
  private readonly leastLogP: number;
  private readonly parts: Tests[] = [];
  private held = 0;
  private due: number;

  constructor(floor: Floor, leastLogP: number) {
    this.floor = floor;
    this.leastLogP = leastLogP;
    this.due = (1 + SLACK) * floor.most;
  }

  /** `floor` is the one that the tests were themselves cut at. */
  add(tests: Tests, floor = -Infinity): void {
    if (floor > this.floor.logP) this.floor = { ...this.floor, logP: floor };
    const kept = above(tests, this.floor);
    if (kept.gene.length > 0) this.parts.push(kept);
    if ((this.held += kept.gene.length) > Math.min(this.due, (1 + SLACK) * MOST_KEPT)) this.raiseFloor();
  }

  finish(): Tests {
    this.raiseFloor();
    return joinColumns(TEST_FIELDS, this.parts.splice(0));
  }

  private raiseFloor(): void {
    const { parts, floor } = this;
    this.floor = { ...floor, logP: Math.max(floor.logP, floorOf(parts, floor.most, this.leastLogP)) };
    parts.forEach((part, i) => (parts[i] = above(part, this.floor)));
    this.held = parts.reduce((total, { gene }) => total + gene.length, 0);
    this.due = this.held + SLACK * floor.most;
    if (this.held <= MOST_KEPT) return;
    throw new InputError(
      `This run would hold more than ${thousands(MOST_KEPT)} single tests. Test a narrower window, take a region, or use shards.`,
    );
  }
}
