package dev.assay.transform;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Writes random loops of arithmetic on a few values, so that terms repeat, cancel and share
 * factors.
 */
public final class TreeFunctions {
  private static final List<List<String>> FAMILIES =
      List.of(
          List.of("add", "add nsw", "add nuw", "sub", "sub nsw"),
          List.of(
              "add", "add nsw", "sub", "mul", "mul nsw", "shl", "shl nuw", "not", "or disjoint"),
          List.of("mul", "mul nuw", "shl", "neg"),
          List.of("and", "or", "not"),
          List.of("xor", "xor", "and", "or"));

  private final Random random;
  private final String type;
  private final List<String> operations;
  private final List<String> values = new ArrayList<>(List.of("%a", "%b", "%c"));
  private final StringBuilder code = new StringBuilder();
  private int names;

  private TreeFunctions(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
    type = pick(List.of("i4", "i8", "i32", "<2 x i8>"));
    operations = pick(FAMILIES);
  }

  /** The function {@code @fSEED}. */
  public static String generate(long seed) {
    return new TreeFunctions(seed).function("f" + seed);
  }

  private String function(String name) {
    String start = tree(2);
    code.append(
        "br label %%loop\nloop:\n%%i = phi i8 [0, %%entry], [%%next, %%loop]\n%%sum = phi T [%s, %%entry], [%%last, %%loop]\n"
            .formatted(start));
    values.add("%sum");
    String stored = tree(3);
    String result = tree(4);
    return """
    define T @%s(T %%a, T %%b, T %%c, ptr %%p) {
    entry:
    %sstore T %s, ptr %%p
    %%last = %s T %s, %%sum
    %%next = add i8 %%i, 1
    %%again = icmp ult i8 %%next, 2
    br i1 %%again, label %%loop, label %%exit
    exit:
    ret T %%last
    }
    """
        .formatted(name, code, stored, operations.getFirst(), result)
        .replace("T", type);
  }

  private String tree(int depth) {
    if (depth == 0 || random.nextInt(6) == 0) {
      return random.nextInt(4) == 0 ? constant(random.nextInt(11) - 4) : pick(values);
    }
    String operation = pick(operations);
    String left = tree(depth - 1);
    String text =
        switch (operation) {
          case "not" -> "xor T " + left + ", " + constant(-1);
          case "neg" -> "sub T " + constant(0) + ", " + left;
          case "shl", "shl nuw" -> operation + " T " + left + ", " + constant(random.nextInt(4));
          default -> operation + " T " + left + ", " + tree(random.nextInt(depth));
        };
    String name = "%v" + names++;
    code.append(name).append(" = ").append(text).append('\n');
    if (random.nextInt(5) == 0) {
      values.add(name);
    }
    return name;
  }

  private String constant(int value) {
    return type.startsWith("<") ? "splat (i8 " + value + ")" : Integer.toString(value);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
