/** Too common to say what a text is about. */
export const STOP_WORDS = new Set(
  "about after also been before best does from have here into just like make more most only other over some than that their them then there these they this were what when where which will with without would your".split(
    " ",
  ),
);

/** As a pattern, so that a word in a filter also matches its plural. */
export const PLURAL_ENDING = "s?";
