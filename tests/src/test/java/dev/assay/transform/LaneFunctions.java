package dev.assay.transform;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Writes random functions whose lanes compute nearly the same thing: with operands exchanged,
 * operations changed or left out, loads in any order, and stores and calls in the way.
 */
@SuppressWarnings("AnnotateFormatMethod")
public final class LaneFunctions {
  /** What the functions refer to. */
  public static final String DECLARATIONS =
      """
      declare void @observe(i64)
      declare void @quiet() nounwind willreturn memory(none)
      """;

  private static final List<String> INTEGERS = List.of("i8", "i16", "i32", "i32", "i64");
  private static final List<String> INTEGER_OPERATIONS =
      List.of(
          "add",
          "sub",
          "mul",
          "and",
          "or",
          "xor",
          "add",
          "shl",
          "lshr",
          "ashr",
          "udiv",
          "smax",
          "umin",
          "abs",
          "select",
          "max-select");
  private static final List<String> FLOAT_OPERATIONS =
      List.of("fadd", "fsub", "fmul", "fdiv", "fneg", "select", "fadd", "fmul");

  /** Writes the code for one lane, and gives its result. */
  private interface Expression {
    String in(int lane);
  }

  private final Random random;
  private final StringBuilder code = new StringBuilder();
  private final Map<String, List<Expression>> shared = new HashMap<>();
  private final int lanes;
  private final int noise;
  private int names;

  private LaneFunctions(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
    lanes = pick(List.of(2, 3, 4, 4, 4, 6, 8, 8, 16));
    noise = pick(List.of(0, 0, 5, 20));
  }

  /** The function {@code @fSEED}. */
  public static String generate(long seed) {
    return new LaneFunctions(seed).function("f" + seed);
  }

  private String function(String name) {
    String type = chance(25) ? pick(List.of("float", "double")) : pick(INTEGERS);
    String noalias = chance(70) ? "noalias " : "";
    String result = "0";
    if (chance(20)) {
      loop(type);
    }
    for (int sinks = 1 + random.nextInt(2), sink = 0; sink < sinks; sink++) {
      Expression value = expression(type, 1 + random.nextInt(4));
      List<Integer> order = new ArrayList<>(IntStream.range(0, lanes).boxed().toList());
      if (chance(30)) {
        Collections.shuffle(order, random);
      }
      switch (random.nextInt(5)) {
        case 0 ->
            result = define("xor i64 %s, %s", result, asWord(reduction(type, value, order), type));
        case 1 -> inserts(type, value, order);
        default -> stores(type, value, order, sink * lanes);
      }
    }
    return "define i64 @%s(ptr %s%%o, ptr %%a, ptr %%b, i8 %%n) {\nentry:\n%sret i64 %s\n}\n"
        .formatted(name, noalias, code, result);
  }

  private void stores(String type, Expression value, List<Integer> order, int first) {
    String base = chance(80) ? "%o" : "%a";
    if (chance(50)) {
      order.forEach(value::in);
    }
    for (int lane : order) {
      line("store %s %s, ptr %s", type, value.in(lane), address(type, base, first + lane));
    }
  }

  private void inserts(String type, Expression value, List<Integer> order) {
    String vectorType = "<%d x %s>".formatted(lanes, type);
    String vector =
        chance(50) ? "zeroinitializer" : define("load %s, ptr %%b, align 1", vectorType);
    for (int lane : order) {
      vector =
          chance(10)
              ? vector
              : define(
                  "insertelement %s %s, %s %s, i32 %d",
                  vectorType, vector, type, value.in(lane), lane);
    }
    line("store %s %s, ptr %%o, align 1", vectorType, vector);
  }

  private String reduction(String type, Expression value, List<Integer> order) {
    String operation =
        isFloat(type)
            ? "fadd"
            : pick(List.of("add", "add", "mul", "xor", "and", "smax", "max-select"));
    String total = null;
    for (int lane : order) {
      total = total == null ? value.in(lane) : operate(operation, type, total, value.in(lane), "");
    }
    return Objects.requireNonNull(total);
  }

  /** Accumulators that later expressions can use. */
  private void loop(String type) {
    Expression start = expression(type, 1);
    List<String> starts = IntStream.range(0, lanes).mapToObj(start::in).toList();
    line("br label %%loop\nloop:\n%%i = phi i8 [0, %%entry], [%%next, %%loop]");
    for (int lane = 0; lane < lanes; lane++) {
      line("%%phi%d = phi %s [%s, %%entry], [%%sum%d, %%loop]", lane, type, starts.get(lane), lane);
    }
    shared.computeIfAbsent(type, _ -> new ArrayList<>()).add(lane -> "%phi" + lane);
    Expression step = expression(type, 2);
    for (int lane = 0; lane < lanes; lane++) {
      line(
          "%%sum%d = %s %s %%phi%d, %s",
          lane, isFloat(type) ? "fadd" : "add", type, lane, step.in(lane));
    }
    code.append(
        """
        %next = add i8 %i, 1
        %again = icmp ult i8 %next, 3
        br i1 %again, label %loop, label %exit
        exit:
        """);
    Objects.requireNonNull(shared.get(type)).add(lane -> "%sum" + lane);
  }

  private Expression expression(String type, int depth) {
    List<Expression> earlier = shared.computeIfAbsent(type, _ -> new ArrayList<>());
    if (!earlier.isEmpty() && chance(20)) {
      Expression again = pick(earlier);
      IntUnaryOperator order = order();
      return lane -> again.in(order.applyAsInt(lane) % lanes);
    }
    Expression fresh =
        depth == 0
            ? leaf(type)
            : !isFloat(type) && chance(25) ? conversion(type, depth) : operation(type, depth);
    Map<Integer, String> results = new HashMap<>();
    Expression once =
        lane -> {
          if (!results.containsKey(lane)) {
            results.put(lane, fresh.in(lane));
            interfere(Objects.requireNonNull(results.get(lane)), type);
          }
          return Objects.requireNonNull(results.get(lane));
        };
    earlier.add(once);
    return once;
  }

  private void interfere(String value, String type) {
    if (random.nextInt(400) < noise) {
      switch (random.nextInt(4)) {
        case 0 -> line("call void @observe(i64 %s)", asWord(value, type));
        case 1 -> line("call void @quiet()");
        default ->
            line(
                "store %s %s, ptr %s",
                type,
                value,
                address(type, pick(List.of("%o", "%a", "%b")), random.nextInt(2 * lanes)));
      }
    }
  }

  private Expression leaf(String type) {
    if (chance(20)) {
      String same = constant(type);
      return chance(50) ? _ -> same : _ -> constant(type);
    }
    IntUnaryOperator order = order();
    if (chance(15)) {
      String vector = define("load <%d x %s>, ptr %%b, align 1", 2 * lanes + 2, type);
      return lane ->
          define(
              "extractelement <%d x %s> %s, i32 %d",
              2 * lanes + 2, type, vector, order.applyAsInt(lane));
    }
    String base = pick(List.of("%a", "%b", "%a", "%b", "%o"));
    return lane -> define("load %s, ptr %s", type, address(type, base, order.applyAsInt(lane)));
  }

  private IntUnaryOperator order() {
    return pick(
        List.<IntUnaryOperator>of(
            i -> i,
            i -> i,
            i -> i,
            i -> i,
            i -> i + 1,
            i -> lanes - 1 - i,
            i -> i ^ 1,
            i -> i / 2,
            _ -> 0,
            i -> 2 * i,
            i -> 2 * i + 1));
  }

  private Expression conversion(String type, int depth) {
    String from = pick(INTEGERS);
    Expression source = expression(from, depth - random.nextInt(2));
    String extension = pick(List.of("zext", "sext"));
    return from.equals(type)
        ? source
        : lane ->
            define(
                "%s %s %s to %s",
                bits(from) > bits(type) ? "trunc" : chance(noise) ? "zext" : extension,
                from,
                source.in(lane),
                type);
  }

  private Expression operation(String type, int depth) {
    List<String> operations = isFloat(type) ? FLOAT_OPERATIONS : INTEGER_OPERATIONS;
    String usual = pick(operations);
    String other = chance(20) ? pick(operations) : usual;
    Expression left = expression(type, depth - 1);
    Expression right = expression(type, random.nextInt(depth));
    String flags = chance(15) ? pick(List.of("nsw ", "nuw ")) : "";
    return lane -> {
      if (chance(noise)) {
        return left.in(lane);
      }
      boolean exchanged = chance(2 * noise);
      return operate(
          lane % 2 == 0 ? usual : other,
          type,
          (exchanged ? right : left).in(lane),
          (exchanged ? left : right).in(lane),
          chance(noise) ? "" : flags);
    };
  }

  private String operate(String operation, String type, String left, String right, String flags) {
    return switch (operation) {
      case "add", "sub", "mul" -> define("%s %s%s %s, %s", operation, flags, type, left, right);
      case "shl", "lshr", "ashr" ->
          define(
              "%s %s %s, %d", operation, type, left, random.nextInt(chance(50) ? 4 : bits(type)));
      case "udiv" -> define("udiv %s %s, %s", type, left, define("or %s %s, 1", type, right));
      case "smax", "umin" ->
          define("call %s @llvm.%s.%1$s(%1$s %s, %1$s %s)", type, operation, left, right);
      case "abs" -> define("call %s @llvm.abs.%1$s(%1$s %s, i1 false)", type, left);
      case "fneg" -> define("fneg %s %s", type, left);
      case "max-select" ->
          define(
              "select i1 %s, %s %s, %2$s %s",
              define("icmp ugt %s %s, %s", type, left, right), type, left, right);
      case "select" ->
          define(
              "select i1 %s, %s %s, %2$s %s",
              define(
                  "%s %s %s, %s",
                  isFloat(type)
                      ? "fcmp olt"
                      : chance(noise) ? "icmp sgt" : lanes % 4 == 0 ? "icmp slt" : "icmp ult",
                  type,
                  left,
                  right),
              type,
              right,
              constant(type));
      default -> define("%s %s %s, %s", operation, type, left, right);
    };
  }

  private String asWord(String value, String type) {
    return isFloat(type)
        ? define(
            "call i64 @llvm.fptosi.sat.i64.f%d(%s %s)", type.equals("float") ? 32 : 64, type, value)
        : bits(type) == Long.SIZE ? value : define("zext %s %s to i64", type, value);
  }

  private String address(String type, String base, int index) {
    return define("getelementptr inbounds %s, ptr %s, i64 %d", type, base, index);
  }

  private String constant(String type) {
    return (random.nextInt(chance(50) ? 9 : 200) - (chance(30) ? 100 : 0)) % 128
        + (isFloat(type) ? ".5" : "");
  }

  private static boolean isFloat(String type) {
    return !type.startsWith("i");
  }

  private static int bits(String type) {
    return Integer.parseInt(type.substring(1));
  }

  private String define(String format, Object... arguments) {
    code.append("%v")
        .append(++names)
        .append(" = ")
        .append(format.formatted(arguments))
        .append('\n');
    return "%v" + names;
  }

  private void line(String format, Object... arguments) {
    code.append(format.formatted(arguments)).append('\n');
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
