/** A regular expression's source that matches just this text. */
export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** Matches any of the patterns, where no character of the class `inWord` stands before or after it. */
export function asWholeWords(patterns: readonly string[], inWord: string): RegExp {
  return new RegExp(`(?<!${inWord})(?:${patterns.join("|") || "(?!)"})(?!${inWord})`, "g");
}
