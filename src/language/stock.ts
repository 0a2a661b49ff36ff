// What is said about the supply that a repeat uses up, free of words.

export interface StockChange {
  left?: number | undefined;
  added?: number | undefined;
  perDose?: number | undefined;
  warnAt?: number | undefined;
  /** In the plural. */
  unit?: string | undefined;
  stops?: boolean | undefined;
}

export interface StockWords {
  /** Unset for a question. */
  change?: StockChange | undefined;
  /** It gives a number that is left, and so may start a stock. "Ran out of milk" does not. */
  isCount: boolean;
  /** Words for the item. */
  name?: string | undefined;
  unit?: string | undefined;
  /** Set when `name` may be an unusual unit instead: "12 nappies left". */
  noun?: string | undefined;
}
