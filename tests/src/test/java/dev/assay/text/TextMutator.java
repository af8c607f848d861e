package dev.assay.text;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Damages text as typos, bad merges and cut-off downloads do, at the level of bytes, tokens and
 * lines.
 */
public final class TextMutator {
  private static final Pattern TOKEN = Pattern.compile("\\s+|[%@!#]?[-\\w.$]+|.", Pattern.DOTALL);
  private static final List<String> EXTREMES =
      List.of(
          "0",
          "-1",
          "1",
          "255",
          "65536",
          "2147483647",
          "2147483648",
          "4294967296",
          "9223372036854775807",
          "-9223372036854775808",
          "18446744073709551615",
          "99999999999999999999999",
          "1.0e999",
          "0x",
          "i0",
          "i1",
          "i8388608",
          "void",
          "label",
          "token",
          "metadata",
          "{}",
          "<vscale x 1 x i8>",
          "[0 x i8]",
          "poison",
          "null",
          "\"\"",
          "%0",
          "@0",
          "!0");

  private final List<List<String>> seeds;
  private final RandomGenerator random;

  /** The seeds hold one byte in each character. */
  public TextMutator(List<String> seeds, long seed) {
    this.seeds =
        seeds.stream()
            .map(text -> TOKEN.matcher(text).results().map(MatchResult::group).toList())
            .filter(tokens -> !tokens.isEmpty())
            .toList();
    random = new SplittableRandom(seed);
  }

  public byte[] next() {
    List<String> tokens = new ArrayList<>(pick(seeds));
    do {
      mutate(tokens);
    } while (random.nextInt(3) == 0);
    return String.join("", tokens).getBytes(StandardCharsets.ISO_8859_1);
  }

  private void mutate(List<String> tokens) {
    int at = random.nextInt(tokens.size());
    if (tokens.get(at).isBlank() && at > 0) {
      at--;
    }
    switch (random.nextInt(12)) {
      case 0 -> tokens.set(at, "");
      case 1 -> tokens.add(at, String.valueOf((char) random.nextInt(256)));
      case 2 -> tokens.add(at, pick(pick(seeds)) + " ");
      case 3, 4 -> tokens.set(at, pick(EXTREMES));
      case 5 -> line(tokens, at).replaceAll(_ -> "");
      case 6 -> {
        List<String> donor = random.nextBoolean() ? tokens : pick(seeds);
        String inserted = String.join("", line(donor, random.nextInt(donor.size())));
        line(tokens, at).add("\n" + inserted);
      }
      case 7 -> tokens.subList(at + 1, tokens.size()).clear();
      case 8 ->
          Collections.replaceAll(
              tokens,
              tokens.get(at),
              random.nextBoolean() ? pick(EXTREMES) : similar(tokens.get(at), pick(seeds)));
      default ->
          tokens.set(at, similar(tokens.get(at), random.nextBoolean() ? tokens : pick(seeds)));
    }
  }

  /** A token of the same sort keeps the syntax intact more often, and so reaches the verifier. */
  private String similar(String token, List<String> donor) {
    String found = pick(donor);
    for (int tries = 0; tries < 50 && sort(found) != sort(token); tries++) {
      found = pick(donor);
    }
    return found;
  }

  private static char sort(String token) {
    char first = token.isEmpty() ? ' ' : token.charAt(0);
    return Character.isDigit(first) ? '0' : Character.isLetter(first) && first != 'i' ? 'a' : first;
  }

  private static List<String> line(List<String> tokens, int at) {
    int start = at;
    int end = at;
    while (start > 0 && !tokens.get(start - 1).contains("\n")) {
      start--;
    }
    while (end < tokens.size() && !tokens.get(end).contains("\n")) {
      end++;
    }
    return tokens.subList(start, end);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
