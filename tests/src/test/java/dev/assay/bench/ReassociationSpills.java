package dev.assay.bench;

import dev.assay.audit.llvm.LlvmTools;
import dev.assay.target.Targets;
import dev.assay.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Counts the spills and reloads in {@code llc}'s code for three kinds of sum, before and after
 * {@code reassociate}, for each type on each built-in target. The target's own refusal is
 * overridden.
 */
public final class ReassociationSpills {
  private static final List<String> TARGETS =
      List.of("x86-64-v3", "aarch64", "armv8a", "thumbv8m", "riscv64");
  private static final List<String> TYPES =
      List.of("i32", "<4 x i32>", "<8 x i32>", "<16 x i32>", "<32 x i32>");
  private static final Pattern SPILL = Pattern.compile("-byte (Folded )?(Spill|Reload)");
  private static final int VALUES = 6;

  private ReassociationSpills() {}

  public static void main(String[] arguments) throws IOException {
    LlvmTools tools = new LlvmTools(null);
    Path permissive = Files.createTempFile("assay", ".target");
    System.out.println("spills and reloads (all instructions), before -> after");
    for (String target : arguments.length > 0 ? List.of(arguments) : TARGETS) {
      Files.writeString(
          permissive,
          "assay-target 1\nextends "
              + target
              + "\nreassociate-max-bits "
              + Integer.MAX_VALUE
              + "\n");
      List<String> options =
          new ArrayList<>(Objects.requireNonNull(Targets.load(target).llvm()).options());
      options.add("-O2");
      for (String type : TYPES) {
        String before =
            (constants() + invariants() + sharedPairs())
                .replace("T", type)
                .replace("ONE", type.startsWith("<") ? "splat (i32 1)" : "1");
        String after =
            Cli.assayWithInput(
                    before,
                    "opt",
                    "-",
                    "--passes=reassociate",
                    "--no-validate",
                    "--target=" + permissive)
                .out();
        System.out.printf(
            "%-10s %-11s %s -> %s%n",
            target,
            type,
            count(tools.output("llc", options, before)),
            count(tools.output("llc", options, after)));
      }
    }
    Files.delete(permissive);
  }

  private static String count(String assembly) {
    return "%4d (%4d)"
        .formatted(
            SPILL.matcher(assembly).results().count(),
            assembly.lines().filter(line -> line.matches("\t[a-z].*")).count());
  }

  /** Two sums of the same loads, each with two constants to fold. */
  private static String constants() {
    StringBuilder code =
        new StringBuilder(loads("x", "%p") + "%up0 = add T %x0, ONE\n%down0 = sub T %x0, ONE\n");
    for (int i = 1; i < VALUES; i++) {
      code.append(
          "%%up%1$d = add T %%up%2$d, %%x%1$d\n%%down%1$d = sub T %%down%2$d, %%x%1$d\n"
              .formatted(i, i - 1));
    }
    code.append("%%up = add T %%up%d, ONE\n%%down = sub T %%down%1$d, ONE\n".formatted(VALUES - 1));
    return "define void @constants(ptr noalias %o, ptr %p) {\n"
        + code
        + store("up", 0)
        + store("down", 1)
        + "ret void\n}\n";
  }

  /** A loop that adds each pair of some invariants to a new value. */
  private static String invariants() {
    return """
    define void @invariants(ptr noalias %%o, ptr %%p, ptr %%end) {
    entry:
    %sbr label %%loop
    loop:
    %%at = phi ptr [%%p, %%entry], [%%next, %%loop]
    %%y = load T, ptr %%at
    %s%%next = getelementptr T, ptr %%at, i32 1
    %%again = icmp ne ptr %%next, %%end
    br i1 %%again, label %%loop, label %%exit
    exit:
    ret void
    }
    """
        .formatted(loads("x", "%p"), pairSums("y", 0));
  }

  /** Each pair is added to one value and later to another, so the pair's sum could be shared. */
  private static String sharedPairs() {
    return "define void @pairs(ptr noalias %o, ptr %p, ptr %q) {\n"
        + loads("x", "%p")
        + loads("y", "%q")
        + pairSums("y0", 0)
        + pairSums("y1", VALUES * VALUES)
        + "ret void\n}\n";
  }

  private static String pairSums(String addend, int firstSlot) {
    StringBuilder code = new StringBuilder();
    for (int i = 0; i < VALUES; i++) {
      for (int j = i + 1; j < VALUES; j++) {
        int slot = firstSlot + i * VALUES + j;
        code.append(
                "%%h%1$d = add T %%x%2$d, %%%3$s\n%%s%1$d = add T %%h%1$d, %%x%4$d\n"
                    .formatted(slot, i, addend, j))
            .append(store("s" + slot, slot));
      }
    }
    return code.toString();
  }

  private static String loads(String name, String base) {
    return IntStream.range(0, VALUES)
        .mapToObj(
            i ->
                "%%%1$s.at%2$d = getelementptr T, ptr %3$s, i32 %2$d\n%%%1$s%2$d = load T, ptr %%%1$s.at%2$d\n"
                    .formatted(name, i, base))
        .collect(Collectors.joining());
  }

  private static String store(String value, int slot) {
    return "%%o%1$d = getelementptr T, ptr %%o, i32 %1$d\nstore volatile T %%%2$s, ptr %%o%1$d\n"
        .formatted(slot, value);
  }
}
