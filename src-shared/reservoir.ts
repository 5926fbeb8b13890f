import type { Random } from './random'

/** Keeps at most `limit` of the items that are added, each equally likely. */
export class Reservoir<Item> {
  readonly items: Item[] = []
  private count = 0

  constructor(
    private readonly limit: number,
    private readonly random: Random,
  ) {}

  add(item: Item): void {
    const index = this.count < this.limit ? this.count : Math.floor(this.random() * (this.count + 1))
    if (index < this.limit) this.items[index] = item
    this.count++
  }
}
