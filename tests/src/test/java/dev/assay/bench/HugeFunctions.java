package dev.assay.bench;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Functions that are large in one way each, and in which the passes find much to do. */
final class HugeFunctions {
  private static final String START =
      "declare i32 @g(i32)\ndefine i32 @f(i32 %x0, ptr %p) {\nentry:\n";

  private HugeFunctions() {}

  /**
   * Each gives a function of about 50,000 instructions, 5,000 blocks or 10,000 cases for the size
   * 10.
   */
  static Map<String, IntFunction<String>> all() {
    Map<String, IntFunction<String>> shapes = new LinkedHashMap<>();
    shapes.put(
        "straight",
        size ->
            chain(
                size * 1000,
                """
                  %a# = getelementptr i32, ptr %p, i64 #
                  %v# = load i32, ptr %a#
                  %m# = mul i32 %v#, %x#
                  %x+ = add i32 %m#, #
                  store i32 %x+, ptr %a#
                """));
    shapes.put("sum", size -> chain(size * 5000, "  %x+ = add i32 %x#, %x0\n"));
    shapes.put(
        "diamonds",
        size ->
            chain(
                size * 170,
                """
                  %c# = icmp slt i32 %x#, #
                  br i1 %c#, label %t#, label %e#
                t#:
                  %a# = add i32 %x#, 3
                  br label %j#
                e#:
                  %b# = xor i32 %x#, 5
                  br label %j#
                j#:
                  %x+ = phi i32 [ %a#, %t# ], [ %b#, %e# ]
                """));
    shapes.put("slots", size -> slots(size * 250));
    shapes.put(
        "threads",
        size ->
            chain(
                size * 125,
                """
                  %c# = icmp slt i32 %x#, #
                  br label %h#
                h#:
                  br i1 %c#, label %t#, label %j#
                t#:
                  %a# = call i32 @g(i32 %x#)
                  br label %j#
                j#:
                  %s# = phi i32 [ %a#, %t# ], [ 0, %h# ]
                  %x+ = add i32 %s#, %x#
                  %d# = icmp eq i32 %s#, 0
                  br i1 %d#, label %n#, label %u#
                u#:
                  store i32 %x+, ptr %p
                  br label %n#
                n#:
                """));
    shapes.put(
        "loops",
        size ->
            chain(
                size * 170,
                """
                  br label %p#
                p#:
                  br label %l#
                l#:
                  %i# = phi i32 [ 0, %p# ], [ %n#, %l# ]
                  %s# = phi i32 [ %x#, %p# ], [ %x+, %l# ]
                  %a# = getelementptr i32, ptr %p, i32 %i#
                  %v# = load i32, ptr %a#
                  %x+ = add i32 %s#, %v#
                  %n# = add nsw i32 %i#, 1
                  %c# = icmp slt i32 %n#, %x0
                  br i1 %c#, label %l#, label %e#
                e#:
                """));
    shapes.put("nested-ifs", size -> nest(size * 250));
    shapes.put("else-ifs", size -> elseIfs(size * 250));
    shapes.put("table", size -> cases(size * 1000, "  %v# = add i32 #, #\n"));
    shapes.put("switch", size -> cases(size * 1000, "  %v# = call i32 @g(i32 #)\n"));
    return shapes;
  }

  /** In the text, {@code #} stands for the number and {@code +} for the next. */
  private static String fill(int number, String text) {
    return text.replace("#", "" + number).replace("+", "" + (number + 1));
  }

  private static String repeat(int count, String text) {
    return IntStream.range(0, count).mapToObj(i -> fill(i, text)).collect(Collectors.joining());
  }

  private static String chain(int count, String link) {
    return START + repeat(count, link) + "  ret i32 %x" + count + "\n}\n";
  }

  private static String slots(int count) {
    return START
        + repeat(count, "  %s# = alloca i32\n")
        + repeat(
            count,
            """
              store i32 %x#, ptr %s#
              %c# = icmp slt i32 %x#, #
              br i1 %c#, label %t#, label %j#
            t#:
              %a# = call i32 @g(i32 %x#)
              store i32 %a#, ptr %s#
              br label %j#
            j#:
              %x+ = load i32, ptr %s#
            """)
        + "  ret i32 %x"
        + count
        + "\n}\n";
  }

  private static String nest(int depth) {
    String last = "h#:\n  br label %j#\nj#:\n  %r# = add i32 %x#, 1\n".replace("#", "" + depth);
    return START
        + "  br label %h0\n"
        + repeat(
            depth,
            """
            h#:
              %x+ = call i32 @g(i32 %x#)
              %c# = icmp ne i32 %x+, #
              br i1 %c#, label %h+, label %j#
            """)
        + last
        + IntStream.range(0, depth)
            .mapToObj(
                i ->
                    fill(
                        depth - 1 - i,
                        """
                          br label %j#
                        j#:
                          %r# = phi i32 [ %x+, %h# ], [ %r+, %j+ ]
                        """))
            .collect(Collectors.joining())
        + "  ret i32 %r0\n}\n";
  }

  private static String elseIfs(int count) {
    return START
        + "  br label %h0\n"
        + repeat(
            count,
            """
            h#:
              %c# = icmp eq i32 %x0, #
              br i1 %c#, label %t#, label %h+
            t#:
              store i32 #, ptr %p
              ret i32 #
            """)
        + "h"
        + count
        + ":\n  ret i32 -1\n}\n";
  }

  private static String cases(int count, String arm) {
    return START
        + "  switch i32 %x0, label %join [\n"
        + repeat(count, "    i32 #, label %c#\n")
        + "  ]\n"
        + repeat(count, "c#:\n" + arm + "  br label %join\n")
        + "join:\n  %r = phi i32 "
        + repeat(count, "[ %v#, %c# ], ")
        + "[ 7, %entry ]\n  ret i32 %r\n}\n";
  }
}
