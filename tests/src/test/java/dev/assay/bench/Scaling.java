package dev.assay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Each command on generated programs of a usual size and of ten times that. */
final class Scaling {
  private record Shape(String name, int large, IntFunction<String> text) {}

  private static final List<Shape> SHAPES =
      List.of(
          new Shape("lines", 500_000, Scaling::manyFunctions),
              new Shape("instructions", 50_000, Scaling::longBlock),
          new Shape("blocks", 5_000, Scaling::manyBlocks),
              new Shape("cases", 10_000, Scaling::manyCases));

  private Scaling() {}

  static void measure(Path directory) throws IOException {
    for (Shape shape : SHAPES) {
      for (int size : List.of(shape.large() / 10, shape.large())) {
        Path file =
            Files.writeString(
                directory.resolve(shape.name() + size + ".ll"), shape.text().apply(size) + MAIN);
        Path optimized = directory.resolve("optimized.ll");
        System.out.printf(
            "%d %s: run %s; opt %s; diff %s; cost %s%n",
            size,
            shape.name(),
            Timing.of(Speed.ASSAY, "run", file),
            Timing.of(Speed.ASSAY, "opt", file, "-o", optimized, "--reproducers", directory),
            Timing.of(Speed.ASSAY, "diff", file, optimized),
            Timing.of(Speed.ASSAY, "cost", file));
      }
    }
    Path file = Files.writeString(directory.resolve("allocate.ll"), ALLOCATE);
    for (List<Integer> heap :
        List.of(List.of(1_000_000, 16), List.of(10_000_000, 16), List.of(1024, 1 << 20))) {
      System.out.printf(
          "%d live objects of %d bytes: run %s%n",
          heap.get(0),
          heap.get(1),
          Timing.of(
              Speed.ASSAY,
              "run",
              file,
              "--entry=allocate",
              "--arg=" + heap.get(0),
              "--arg=" + heap.get(1)));
    }
  }

  private static final String MAIN =
      "define i32 @main(i32 %count) {\n  %r = call i32 @f(i32 %count)\n  ret i32 0\n}\n";

  private static final String ALLOCATE =
      """
      declare ptr @malloc(i64)
      define ptr @allocate(i64 %count, i64 %size) {
      entry:
        br label %loop
      loop:
        %left = phi i64 [ %count, %entry ], [ %less, %loop ]
        %list = phi ptr [ null, %entry ], [ %new, %loop ]
        %new = call ptr @malloc(i64 %size)
        store ptr %list, ptr %new
        %less = sub i64 %left, 1
        %more = icmp ne i64 %less, 0
        br i1 %more, label %loop, label %exit
      exit:
        ret ptr %new
      }
      """;

  /** The pattern for each number below {@code count}, with # for the number and $ for the next. */
  private static String repeat(int count, String pattern) {
    return IntStream.range(0, count)
        .mapToObj(i -> pattern.replace("#", "" + i).replace("$", "" + (i + 1)))
        .collect(Collectors.joining());
  }

  private static String manyFunctions(int lines) {
    int count = lines / 100;
    return repeat(count, longBlock(96).replace("@f(", "@g#("))
        + "define i32 @f(i32 %v0) {\n"
        + repeat(count, "  %v$ = call i32 @g#(i32 %v#)\n")
        + "  ret i32 %v"
        + count
        + "\n}\n";
  }

  private static String longBlock(int instructions) {
    int count = instructions / 4;
    return "define i32 @f(i32 %v0) {\n"
        + repeat(
            count,
"""
  %a# = mul i32 %v#, 3
  %b# = lshr i32 %v#, 7
  %c# = add i32 %a#, 0
  %v$ = xor i32 %c#, %b#
""")
        + "  ret i32 %v"
        + count
        + "\n}\n";
  }

  private static String manyBlocks(int blocks) {
    int count = blocks / 2;
    return "define i32 @f(i32 %v0) {\nb0:\n"
        + repeat(
            count,
"""
  %c# = trunc i32 %v# to i1
  %h# = lshr i32 %v#, 1
  br i1 %c#, label %t#, label %b$
t#:
  %m# = mul i32 %v#, #
  br label %b$
b$:
  %v$ = phi i32 [ %h#, %b# ], [ %m#, %t# ]
""")
        + "  ret i32 %v"
        + count
        + "\n}\n";
  }

  private static String manyCases(int cases) {
    return "define i32 @f(i32 %x) {\nentry:\n  switch i32 %x, label %exit [\n"
        + repeat(cases, "    i32 #, label %c#\n")
        + "  ]\n"
        + repeat(cases, "c#:\n  %v# = mul i32 %x, $\n  br label %exit\n")
        + "exit:\n  %r = phi i32 "
        + repeat(cases, "[ %v#, %c# ], ")
        + "[ 0, %entry ]\n  ret i32 %r\n}\n";
  }
}
