package dev.assay.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Cli;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Times {@code reassociate} and {@code slp-vectorizer} on single blocks of two sizes, in shapes
 * that invite quadratic work. Arguments name shapes; the default is all.
 */
public final class HugeBlocks {
  private static final int SMALL = 1792;
  private static final int LARGE = 4 * SMALL;

  /**
   * Each step loads {@code %a} and {@code %b}, and computes {@code %r} from them and {@code %last}.
   */
  private enum Shape {
    PLAIN("%r = add i32 %a, %b"),
    /** The loads of one group are spread over the block. */
    SCATTERED("%r = add i32 %a, %b"),
    /** So are its stores. */
    FAR_STORES("%r = add i32 %a, %b"),
    SUM("%m = mul i32 %a, %b\n%k = add i32 %last, 1\n%r = add i32 %k, %m"),
    HORNER("%m = mul i32 %last, 3\n%k = add i32 %a, %m\n%r = sub i32 %k, %b"),
    PREFIX_SUMS("%m = add i32 %last, %b\n%r = add i32 %a, %m");

    private final String step;

    Shape(String step) {
      this.step = step;
    }
  }

  private HugeBlocks() {}

  public static void main(String[] arguments) {
    System.out.println(
        "CPU ms with reading and printing, for about 12,500 and 50,000 instructions");
    for (Shape shape :
        arguments.length == 0
            ? List.of(Shape.values())
            : Stream.of(arguments)
                .map(name -> Shape.valueOf(name.toUpperCase(Locale.ROOT)))
                .toList()) {
      for (String pass : List.of("reassociate", "slp-vectorizer")) {
        System.out.printf(
            "%-12s %-15s %6d %6d%n",
            shape, pass, time(pass, module(shape, SMALL)), time(pass, module(shape, LARGE)));
      }
    }
  }

  private static long time(String pass, String module) {
    Duration before = cpuTime();
    Cli.Result result =
        Cli.assayWithInput(
            module, "opt", "-", "--passes=" + pass, "--target=x86-64-v3", "--no-validate");
    assertThat(result.status()).as(result.err()).isZero();
    return cpuTime().minus(before).toMillis();
  }

  private static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }

  private static String module(Shape shape, int steps) {
    StringBuilder code =
        new StringBuilder("define i32 @f(ptr noalias %out, ptr %in, ptr %other, i32 %r0) {\n");
    for (int i = 0; i < steps; i++) {
      String step =
          "%%p = getelementptr i32, ptr %%in, i64 %d\n%%q = getelementptr i32, ptr %%other, i64 %d\n"
                  .formatted(shape == Shape.SCATTERED ? i * 7919 % steps : i, i)
              + "%a = load i32, ptr %p\n%b = load i32, ptr %q\n"
              + shape.step
              + "\n";
      if (shape != Shape.SUM && shape != Shape.HORNER) {
        step +=
            "%%s = getelementptr i32, ptr %%out, i64 %d\nstore i32 %%r, ptr %%s\n"
                .formatted(shape == Shape.FAR_STORES ? i % (steps / 8) * 8 + i / (steps / 8) : i);
      }
      code.append(step.replaceAll("%([a-z])\\b", "%$1" + (i + 1)).replace("%last", "%r" + i));
    }
    return code.append("ret i32 %r").append(steps).append("\n}\n").toString();
  }
}
