package dev.assay.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Writes random loop nests as {@code i64 @f(i32 %n, i32 %m)}, with their variables in memory as
 * clang leaves them.
 */
public final class RandomLoops {
  private static final List<String> TYPES = List.of("i8", "i16", "i32", "i32", "i32", "i64", "i64");

  /** Hashes the array, so that the result depends on every store. */
  private static final String DIGEST =
      """
      @data = global [256 x i32] zeroinitializer
      @total = global i64 0
      define i64 @digest() noinline optnone {
      entry:
        %low = load <32 x i256>, ptr @data, align 4
        %mixed = mul <32 x i256> %low, splat (i256 1000003000007000011000013000017000019000023000029000031000037000041)
        %all = call i256 @llvm.vector.reduce.xor(<32 x i256> %mixed)
        %rest = urem i256 %all, 18446744073709551557
        %short = trunc i256 %rest to i64
        %total = load i64, ptr @total
        %sum = add i64 %short, %total
        ret i64 %sum
      }
      """
              .replace("reduce.xor(", "reduce.xor.v32i256(")
          + "declare i256 @llvm.vector.reduce.xor.v32i256(<32 x i256>)\n";

  private record Variable(String slot, String type) {}

  private final Random random;
  private final boolean affine;
  private final StringBuilder slots = new StringBuilder();
  private final StringBuilder code = new StringBuilder();
  private final List<Variable> visible = new ArrayList<>();
  private int names;

  private RandomLoops(long seed, boolean affine) {
    random = new Random(seed);
    this.affine = affine;
  }

  /**
   * Loops whose bounds are affine in the arguments and outer counters. They end, and nothing wraps.
   */
  public static String affine(long seed) {
    return new RandomLoops(seed, true).module();
  }

  /**
   * Loops with narrow and wrapping counters, early exits and memory. For some arguments they are
   * undefined or endless.
   */
  public static String wild(long seed) {
    return new RandomLoops(seed, false).module();
  }

  private String module() {
    variable("i32", "%n");
    variable("i32", "%m");
    line("store i64 1, ptr %hash");
    for (int i = random.nextInt(2); i >= 0; i--) {
      loop(1 + random.nextInt(3));
    }
    if (!affine) {
      mix(value("call i64 @digest()"));
    }
    line("ret i64 " + value("load i64, ptr %hash"));
    return (affine ? "" : DIGEST)
        + "define i64 @f(i32 %n, i32 %m) {\nentry:\n  %hash = alloca i64\n"
        + slots
        + code
        + "}\n";
  }

  private void loop(int depth) {
    String type = affine ? pick(List.of("i32", "i64")) : pick(TYPES);
    boolean up = random.nextInt(3) > 0;
    int step = (random.nextBoolean() ? 1 : 1 + random.nextInt(4)) * (up ? 1 : -1);
    String limit = expression(type);
    int outer = visible.size();
    Variable counter = variable(type, expression(type));
    List<Variable> followers =
        affine
            ? List.of()
            : IntStream.range(0, random.nextInt(3))
                .mapToObj(_ -> pick(TYPES))
                .map(own -> variable(own, expression(own)))
                .toList();
    String sign = affine || random.nextInt(3) > 0 ? "s" : "u";
    String predicate =
        !affine && random.nextInt(5) == 0
            ? "ne"
            : sign + (up ? "l" : "g") + pick(List.of("t", "t", "e"));
    String label = "loop" + names++;
    boolean testsFirst = random.nextInt(4) > 0;
    line("br label %" + label);
    code.append(label).append(":\n");
    if (testsFirst) {
      branch(
          value("icmp " + predicate + " " + type + " " + read(counter) + ", " + limit),
          label + ".body",
          label + ".end");
      code.append(label).append(".body:\n");
    }
    statements(depth, label + ".end");
    for (Variable follower : followers) {
      advance(
          follower,
          random.nextBoolean()
              ? Integer.toString(random.nextInt(9) - 4)
              : convert(pick(visible), follower.type()));
    }
    advance(counter, Integer.toString(step));
    if (testsFirst) {
      line("br label %" + label);
    } else {
      branch(
          value("icmp " + predicate + " " + type + " " + read(counter) + ", " + limit),
          label,
          label + ".end");
    }
    code.append(label).append(".end:\n");
    List<Variable> own = visible.subList(outer, visible.size());
    own.stream()
        .filter(_ -> random.nextBoolean())
        .forEach(variable -> mix(convert(variable, "i64")));
    if (affine || random.nextInt(4) > 0) {
      own.clear();
    } else {
      // What a loop leaves behind may start the next one, so it must be set on every path there.
      own.forEach(
          variable ->
              slots.append("  store " + variable.type() + " 0, ptr " + variable.slot() + "\n"));
    }
  }

  private void statements(int depth, String exit) {
    int inner = depth > 1 ? random.nextInt(2) : -1;
    for (int i = 0; i < 2; i++) {
      if (i == inner) {
        loop(depth - 1);
      } else if (affine) {
        mix(expression("i64"));
      } else {
        statement(exit);
      }
    }
  }

  private void statement(String exit) {
    String type = pick(TYPES);
    switch (random.nextInt(9)) {
      case 0, 1 -> line("store i32 " + expression("i32") + ", ptr " + element());
      case 2, 3 -> mix(value("sext i32 " + value("load i32, ptr " + element()) + " to i64"));
      case 4 ->
          line(
              "store i64 "
                  + value("add i64 " + value("load i64, ptr @total") + ", " + expression("i64"))
                  + ", ptr @total");
      case 5 -> {
        String label = "if" + names++;
        boolean leaves = random.nextBoolean();
        branch(
            value(
                "icmp "
                    + pick(List.of("eq", "ne", "slt", "sge", "ult", "ugt"))
                    + " "
                    + type
                    + " "
                    + expression(type)
                    + ", "
                    + expression(type)),
            label,
            label + ".end");
        code.append(label).append(":\n");
        statement(exit);
        line("br label %" + (leaves ? exit : label + ".end"));
        code.append(label).append(".end:\n");
      }
      case 6 ->
          mix(
              value(
                  pick(List.of("sdiv", "udiv", "srem", "urem", "and", "lshr", "ashr"))
                      + " i64 "
                      + expression("i64")
                      + ", "
                      + (random.nextInt(4) > 0
                          ? Integer.toString(1 + random.nextInt(8))
                          : expression("i64"))));
      case 7 -> mix(expression("i64"));
      default -> {}
    }
  }

  private String element() {
    String type = pick(TYPES);
    return value(
        "getelementptr "
            + pick(List.of("", "inbounds "))
            + "i32, ptr getelementptr (i32, ptr @data, i64 128), "
            + type
            + " "
            + expression(type));
  }

  /** A small constant plus up to two multiples of variables. */
  private String expression(String type) {
    String sum =
        Integer.toString(
            !affine && random.nextInt(12) == 0 ? 120 + random.nextInt(8) : random.nextInt(9) - 2);
    for (int i = random.nextInt(3); i > 0; i--) {
      String term = convert(pick(visible), type);
      if (random.nextInt(3) == 0) {
        String factor =
            !affine && random.nextInt(4) == 0
                ? convert(pick(visible), type)
                : pick(List.of("-1", "2", "3"));
        term = value("mul " + flags() + type + " " + term + ", " + factor);
      }
      sum = value("add " + flags() + type + " " + term + ", " + sum);
    }
    return sum;
  }

  private String flags() {
    return affine
        ? "nsw "
        : pick(List.of("", "", "", "nsw ", "nsw ", "nsw ", "nsw ", "nsw ", "nsw ", "nuw "));
  }

  private String convert(Variable variable, String type) {
    int order =
        Integer.parseInt(variable.type().substring(1)) - Integer.parseInt(type.substring(1));
    String cast = order > 0 ? "trunc" : affine || random.nextInt(4) > 0 ? "sext" : "zext";
    return order == 0
        ? read(variable)
        : value(cast + " " + variable.type() + " " + read(variable) + " to " + type);
  }

  private Variable variable(String type, String initial) {
    Variable variable = new Variable("%v" + names++, type);
    slots.append("  " + variable.slot() + " = alloca " + type + "\n");
    line("store " + type + " " + initial + ", ptr " + variable.slot());
    visible.add(variable);
    return variable;
  }

  private String read(Variable variable) {
    return value("load " + variable.type() + ", ptr " + variable.slot());
  }

  private void advance(Variable variable, String step) {
    line(
        "store "
            + variable.type()
            + " "
            + value("add " + flags() + variable.type() + " " + read(variable) + ", " + step)
            + ", ptr "
            + variable.slot());
  }

  private void mix(String operand) {
    line(
        "store i64 "
            + value(
                "add i64 "
                    + value("mul i64 " + value("load i64, ptr %hash") + ", 31")
                    + ", "
                    + operand)
            + ", ptr %hash");
  }

  private void branch(String condition, String ifTrue, String ifFalse) {
    line("br i1 " + condition + ", label %" + ifTrue + ", label %" + ifFalse);
  }

  private String value(String instruction) {
    String name = "%t" + names++;
    line(name + " = " + instruction);
    return name;
  }

  private void line(String text) {
    code.append("  ").append(text).append('\n');
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
