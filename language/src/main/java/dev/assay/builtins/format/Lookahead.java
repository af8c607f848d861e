package dev.assay.builtins.format;

/**
 * Input that is read only as far as it is looked at, so that a parser touches no byte needlessly.
 */
@FunctionalInterface
public interface Lookahead {
  int END = -1;

  /** The byte at {@code index}, or {@link #END}. No caller looks past the end. */
  int at(int index);

  static Lookahead of(String text) {
    return index -> index < text.length() ? text.charAt(index) : END;
  }

  /** The at most {@code limit} bytes from {@code start} on. */
  default Lookahead window(int start, int limit) {
    return index -> index < limit ? at(start + index) : END;
  }

  /** The first index, from {@code start} on, that does not hold white space. */
  default int skipSpace(int start) {
    int index = start;
    while (CharacterClass.SPACE.contains(at(index))) {
      index++;
    }
    return index;
  }

  /** Whether the word, in either case, is at {@code start}. */
  default boolean hasWord(int start, String word) {
    for (int i = 0; i < word.length(); i++) {
      if (CharacterClass.toLower(at(start + i)) != CharacterClass.toLower(word.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  default String text(int start, int end) {
    StringBuilder text = new StringBuilder(end - start);
    for (int i = start; i < end; i++) {
      text.append((char) at(i));
    }
    return text.toString();
  }
}
