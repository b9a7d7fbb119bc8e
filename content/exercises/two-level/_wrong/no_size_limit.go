// fails: TestMemoryHoldsAHundredProducts

package products

const LocalSize = math.MaxInt
