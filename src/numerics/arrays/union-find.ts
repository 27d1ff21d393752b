import { indices } from './indices';

/** Disjoint sets of the numbers below some count. */
export class UnionFind {
  private readonly parents: Int32Array;

  /** Each number starts alone, or as it is in another. */
  constructor(start: number | UnionFind) {
    this.parents = typeof start === 'number' ? indices(start) : start.parents.slice();
  }

  rootOf(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) {
      parents[member] = parents[parents[member]];
      member = parents[member];
    }
    return member;
  }

  join(a: number, b: number): void {
    const root = this.rootOf(a);
    this.parents[this.rootOf(b)] = root;
  }
}
