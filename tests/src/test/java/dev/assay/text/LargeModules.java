package dev.assay.text;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Modules that are large in one way each. */
public final class LargeModules {
  private LargeModules() {}

  /** A chain of blocks that all may leave to one phi. */
  public static String blocks(int count) {
    return "define i32 @blocks(i1 %c) {\n"
        + lines(count, i -> "b" + i + ":\n  br i1 %c, label %b" + (i + 1) + ", label %end")
        + "b"
        + count
        + ":\n  ret i32 0\nend:\n  %r = phi i32 "
        + IntStream.range(0, count)
            .mapToObj(i -> "[ " + i + ", %b" + i + " ]")
            .collect(Collectors.joining(", "))
        + "\n  ret i32 %r\n}\n";
  }

  public static String instructions(int count) {
    return "define i32 @instructions(i32 %v0) {\n"
        + lines(count, i -> "  %v" + (i + 1) + " = add i32 %v" + i + ", %v0")
        + "  ret i32 %v"
        + count
        + "\n}\n";
  }

  public static String cases(int count) {
    return "define void @cases(i32 %x) {\n  switch i32 %x, label %end [\n"
        + lines(count, i -> "    i32 " + i + ", label %end")
        + "  ]\nend:\n  ret void\n}\n";
  }

  public static String functions(int count) {
    return lines(
            count,
            i -> "define void @f" + i + "() {\n  call void @f" + (i + 1) + "()\n  ret void\n}")
        + "declare void @f"
        + count
        + "()\n";
  }

  /** A chain of nodes. */
  public static String metadata(int count) {
    return "!chain = !{!0}\n"
        + lines(count, i -> "!" + i + " = !{!" + (i + 1) + "}")
        + "!"
        + count
        + " = !{}\n";
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
  }
}
