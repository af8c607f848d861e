package dev.assay.builtins;

import dev.assay.testing.Cli;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import dev.assay.tool.ExternalTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One random program from csmith, compiled at a level that follows from its seed. What the
 * directory already holds of it is used again.
 */
public record CsmithProgram(int seed, Path directory) {
  private static final String HEADERS = "-I/usr/include/csmith";

  private static final int ILLEGAL_INSTRUCTION = 132;

  private static final Pattern MISALIGNED_GLOBAL =
      Pattern.compile("global (?<global>@\\S+) has alignment \\d+\n.*:(?<line>\\d+):\\d+\n");
  private static final String ALIGNMENT_CHECK =
"""
define void @check.alignment(ptr %pointer, i64 %alignment) {
  %address = ptrtoint ptr %pointer to i64
  %rest = urem i64 %address, %alignment
  %aligned = icmp eq i64 %rest, 0
  br i1 %aligned, label %fine, label %wrong
fine:
  ret void
wrong:
  call void @llvm.trap()
  unreachable
}
""";

  public enum Verdict {
    /** The native binary gives no checksum within a second. Most of these never end. */
    SKIPPED,
    SAME_CHECKSUM,
    /** Assay reports undefined behaviour, and a native build that checks for that kind traps. */
    CONFIRMED_UNDEFINED,
    DIFFERENT
  }

  public record Result(Verdict verdict, String detail) {}

  public String level() {
    return "-O" + seed % 4;
  }

  public Result check() throws IOException {
    if (!Files.exists(file(".expected"))) {
      generate();
    }
    String expected = Files.readString(file(".expected"));
    if (expected.isEmpty()) {
      return new Result(Verdict.SKIPPED, "");
    }
    Cli.Result actual = Cli.assay("run", file(".ll"));
    if (actual.status() == 0 && actual.out().equals(expected)) {
      return new Result(Verdict.SAME_CHECKSUM, "");
    }
    String report = actual.err().lines().findFirst().orElse(actual.out());
    boolean confirmed =
        report.contains("(alignment)")
            ? traps(file(".c"), HEADERS, "-fsanitize=alignment", "-fsanitize-trap=alignment")
                || trapsWhenLeastAligned(actual.err())
            : report.contains("(unreachable)") && traps(file(".ll"), "-mllvm", "-trap-unreachable");
    return new Result(confirmed ? Verdict.CONFIRMED_UNDEFINED : Verdict.DIFFERENT, report);
  }

  private void generate() throws IOException {
    Project.require(
        Files.isDirectory(Path.of(HEADERS.substring(2))) && ExternalTool.find("csmith").isPresent(),
        "csmith");
    // csmith leaves a file in its working directory.
    Files.writeString(file(".c"), Tools.output("env", "-C", directory, "csmith", "--seed", seed));
    NativeComparison program =
        NativeComparison.build(file(".c"), level() + " " + HEADERS, directory);
    Cli.Result result = program.runNative(1);
    Files.move(program.ir(), file(".ll"), StandardCopyOption.REPLACE_EXISTING);
    Files.writeString(file(".expected"), result.status() == 0 ? result.out() : "");
  }

  private Path file(String suffix) {
    return directory.resolve(seed + suffix);
  }

  /**
   * The linker may happen to align a packed global better than the IR asks. This gives it no more
   * than it asks, and checks the address natively at the instruction that was reported.
   */
  private boolean trapsWhenLeastAligned(String report) throws IOException {
    Matcher facts = MISALIGNED_GLOBAL.matcher(report);
    if (!facts.find()) {
      return false;
    }
    List<String> lines = new ArrayList<>(Files.readAllLines(file(".ll")));
    int place = Integer.parseInt(facts.group("line")) - 1;
    lines.add(
        place,
        lines
            .get(place)
            .replaceFirst(
                ".*?, (ptr .*), align (\\d+).*", "call void @check.alignment($1, i64 $2)"));
    for (int i = 0; i < place; i++) {
      if (lines.get(i).startsWith(facts.group("global") + " = ")) {
        lines.set(
            i,
            lines
                .get(i)
                .replaceFirst(
                    ", align (\\d+)$",
                    ", section \".data.odd\", align $1\n"
                        + "module asm \".section .data.odd; .p2align 6; .skip $1\""));
      }
    }
    lines.add(ALIGNMENT_CHECK);
    return traps(Files.write(directory.resolve("checked.ll"), lines));
  }

  private boolean traps(Object... arguments) {
    Path binary = directory.resolve("checked");
    List<Object> command = new ArrayList<>(List.of("-w", "-o", binary));
    command.addAll(List.of(arguments));
    Tools.output("clang-22", command.toArray());
    return Tools.run("timeout", 10, binary).status() == ILLEGAL_INSTRUCTION;
  }
}
