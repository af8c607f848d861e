package dev.assay.audit.llvm;

import dev.assay.target.LlvmTarget;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A function in {@code llc}'s assembly output, as blocks of instructions. */
public record MachineFunction(List<Block> blocks) {
  /** Stop {@code llc} from copying and merging blocks, so that each still names its IR block. */
  private static final List<String> KEEP_BLOCKS =
      List.of(
          "-disable-tail-duplicate",
          "-disable-early-taildup",
          "-disable-branch-fold",
          "-tail-dup-placement=false");

  private static final String COMMENT = "(?:#|//|@|;)";
  private static final Pattern FUNCTION = Pattern.compile("[^\\s].*?:\\s+" + COMMENT + " (@.+)");
  private static final Pattern BLOCK =
      Pattern.compile(
          "(?:\\.?LBB\\d+_\\d+|" + COMMENT + " %bb\\.\\d+):(?:\\s+" + COMMENT + " (%.+))?.*");
  private static final Pattern TRAILING_COMMENT = Pattern.compile("\\s+" + COMMENT + " .*");

  /**
   * A machine block.
   *
   * @param origin the IR block that it came from, spelled as in a branch; empty if none
   */
  public record Block(String origin, List<String> instructions) {}

  /** Compiles a module at {@code -O2}. The keys are the functions' names with their {@code @}. */
  public static Map<String, MachineFunction> compile(
      LlvmTools tools, LlvmTarget target, String module, boolean keepBlocks) {
    List<String> arguments = new ArrayList<>(List.of("-O2"));
    arguments.addAll(target.options());
    arguments.addAll(keepBlocks ? KEEP_BLOCKS : List.of());
    return parse(tools.output("llc", arguments, module));
  }

  static Map<String, MachineFunction> parse(String assembly) {
    Map<String, MachineFunction> functions = new LinkedHashMap<>();
    List<Block> blocks = new ArrayList<>();
    for (String line : assembly.lines().toList()) {
      if (line.length() > 1 && line.charAt(0) == '\t') {
        if (Character.isLetter(line.charAt(1)) && !blocks.isEmpty()) {
          blocks
              .getLast()
              .instructions()
              .add(TRAILING_COMMENT.matcher(line.strip()).replaceFirst(""));
        }
        continue;
      }
      Matcher block = BLOCK.matcher(line);
      Matcher function = FUNCTION.matcher(line);
      if (block.matches()) {
        blocks.add(new Block(Objects.requireNonNullElse(block.group(1), ""), new ArrayList<>()));
      } else if (function.matches()) {
        blocks = new ArrayList<>();
        functions.put(function.group(1), new MachineFunction(blocks));
      }
    }
    return functions;
  }

  public int size() {
    return blocks.stream().mapToInt(block -> block.instructions().size()).sum();
  }

  /** The instructions that came from each IR block. */
  Map<String, List<String>> byOrigin() {
    Map<String, List<String>> instructions = new LinkedHashMap<>();
    for (Block block : blocks) {
      instructions
          .computeIfAbsent(block.origin(), _ -> new ArrayList<>())
          .addAll(block.instructions());
    }
    return instructions;
  }
}
